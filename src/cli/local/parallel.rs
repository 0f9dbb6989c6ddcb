//! Works through a stream of boards or records on several threads, and delivers the results in order.
//!
//! Each thread reads a batch, works on it, and delivers whatever results are next in order. So no thread is
//! set aside for input or output.

use std::{collections::BTreeMap, iter::Fuse, num::NonZeroUsize, thread};

use anyhow::Result;
use parking_lot::{Condvar, Mutex};

use crate::{format::published::Document, limits::MAX_SOLVER_THREADS, sudoku::Board};

/// The solver works on sixteen puzzles at once. Batches of this size keep its lanes busy.
const ITEMS_PER_BATCH: usize = 256;
/// Large items make smaller batches, so that memory stays bounded.
const BYTES_PER_BATCH: usize = 128 * 1024;
/// No new batch is read while the batches in progress hold more bytes than this.
const MAX_BYTES_AT_WORK: usize = 3 * 1024 * 1024;
/// Limits how far the other threads may run ahead of one that has met a slow puzzle.
const MAX_WAITING_BATCHES: usize = 64;
const MAX_SIDE_OF_QUICK_PUZZLES: usize = 16;

pub(super) trait Item: Send {
    fn bytes(&self) -> usize;

    /// Whether the item may be slow. A slow item ends its batch, so that the next item goes to another thread.
    fn may_take_long(&self) -> bool {
        false
    }
}

impl Item for Board {
    fn bytes(&self) -> usize {
        self.cells().len()
    }

    fn may_take_long(&self) -> bool {
        self.shape().side() > MAX_SIDE_OF_QUICK_PUZZLES && !self.is_full()
    }
}

impl Item for Document {
    fn bytes(&self) -> usize {
        self.puzzle.givens().bytes()
    }

    fn may_take_long(&self) -> bool {
        true
    }
}

#[derive(clap::Args)]
pub(super) struct Threads {
    /// Threads to solve on [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    /// Calls `work` on each batch of `items`, and passes the results to `deliver` in the input's order. Stops at the
    /// first error, once the items before that error have been delivered.
    pub fn process<I: Item, T: Send>(
        &self,
        items: impl Iterator<Item = Result<I>> + Send,
        work: impl Fn(&Batch<I>) -> T + Sync,
        deliver: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let source = Source::new(items);
        let delivery = Delivery::new(deliver);
        let first_batch = source.read_new_batch();
        // A short input needs no other thread.
        let extra_threads = if first_batch.is_full { self.count() - 1 } else { 0 };
        thread::scope(|scope| {
            let (source, work, delivery) = (&source, &work, &delivery);
            for place in 0..extra_threads {
                let extra_thread = move || {
                    source.wait_until_needed(place);
                    work_to_the_end(source.read_new_batch(), place, source, work, delivery);
                };
                // If the system refuses a thread, the other threads do its share.
                _ = thread::Builder::new().spawn_scoped(scope, extra_thread);
            }
            work_to_the_end(first_batch, 0, source, work, delivery);
        });
        delivery.into_outcome()
    }

    fn count(&self) -> usize {
        let wanted = self.threads.or_else(|| thread::available_parallelism().ok());
        wanted.map_or(1, NonZeroUsize::get).min(MAX_SOLVER_THREADS)
    }
}

/// Runs one thread's loop, starting with a batch that has been read already.
fn work_to_the_end<I: Item, T>(
    mut batch: Batch<I>,
    place: usize,
    source: &Source<impl Iterator<Item = Result<I>>>,
    work: &impl Fn(&Batch<I>) -> T,
    delivery: &Delivery<T, impl FnMut(T) -> Result<()>>,
) {
    loop {
        let finished = FinishedBatch { result: work(&batch), read_error: batch.read_error.take() };
        source.release(&mut batch);
        let progress = delivery.hand_in(batch.index, finished);
        if progress == Progress::Failed || !batch.is_full {
            return source.end_waiting();
        }
        source.wait_until_needed(place);
        source.refill(&mut batch);
    }
}

pub(super) struct Batch<I> {
    /// The batch's position among the batches, from 0.
    index: usize,
    items: Vec<I>,
    bytes: usize,
    /// How many items of the input come before this batch.
    pub items_before: usize,
    /// False if the batch ended early, at the end of the input or at an error.
    is_full: bool,
    /// The error that cut this batch short, if one did.
    read_error: Option<anyhow::Error>,
}

impl<I> Batch<I> {
    pub fn items(&self) -> &[I] {
        &self.items
    }
}

/// The input, which the threads take turns to read.
struct Source<S> {
    state: Mutex<SourceState<S>>,
    bytes_at_work: Mutex<usize>,
    batch_released: Condvar,
    /// The size of the latest batch. `None` once any thread has finished, which releases the waiting threads.
    latest_bytes: Mutex<Option<usize>>,
    batches_shrunk: Condvar,
}

struct SourceState<S> {
    items: Fuse<S>,
    items_read: usize,
    next_index: usize,
}

impl<I: Item, S: Iterator<Item = Result<I>>> Source<S> {
    fn new(items: S) -> Self {
        let state = Mutex::new(SourceState { items: items.fuse(), items_read: 0, next_index: 0 });
        Self {
            state,
            bytes_at_work: Mutex::new(0),
            batch_released: Condvar::new(),
            latest_bytes: Mutex::new(Some(0)),
            batches_shrunk: Condvar::new(),
        }
    }

    /// Blocks this thread while batches are too large for it to be needed. The allocator keeps the memory that each
    /// thread has used, so large batches, of which few fit at once, always go to the threads with the lowest `place`.
    fn wait_until_needed(&self, place: usize) {
        let has_no_room =
            |latest: &mut Option<usize>| latest.is_some_and(|bytes| place * bytes > MAX_BYTES_AT_WORK);
        self.batches_shrunk.wait_while(&mut self.latest_bytes.lock(), has_no_room);
    }

    fn end_waiting(&self) {
        *self.latest_bytes.lock() = None;
        self.batches_shrunk.notify_all();
    }

    fn read_new_batch(&self) -> Batch<I> {
        let mut batch = Batch {
            index: 0,
            items: Vec::new(),
            bytes: 0,
            items_before: 0,
            is_full: false,
            read_error: None,
        };
        self.refill(&mut batch);
        batch
    }

    fn release(&self, batch: &mut Batch<I>) {
        batch.items.clear();
        *self.bytes_at_work.lock() -= std::mem::take(&mut batch.bytes);
        self.batch_released.notify_all();
    }

    /// Reads the next batch into the memory of an old one.
    fn refill(&self, batch: &mut Batch<I>) {
        let mut state = self.state.lock();
        self.batch_released.wait_while(&mut self.bytes_at_work.lock(), |bytes| *bytes > MAX_BYTES_AT_WORK);
        batch.index = state.next_index;
        state.next_index += 1;
        batch.items_before = state.items_read;
        batch.is_full = false;
        while !batch.is_full {
            match state.items.next() {
                Some(Ok(item)) => {
                    batch.bytes += item.bytes();
                    batch.is_full = item.may_take_long();
                    batch.items.push(item);
                    batch.is_full |= batch.items.len() == ITEMS_PER_BATCH || batch.bytes >= BYTES_PER_BATCH;
                }
                ending => {
                    batch.read_error = ending.and_then(Result::err);
                    break;
                }
            }
        }
        *self.bytes_at_work.lock() += batch.bytes;
        state.items_read += batch.items.len();
        if let Some(latest) = &mut *self.latest_bytes.lock()
            && std::mem::replace(latest, batch.bytes) > batch.bytes
        {
            self.batches_shrunk.notify_all();
        }
    }
}

struct FinishedBatch<T> {
    result: T,
    read_error: Option<anyhow::Error>,
}

#[derive(PartialEq, Eq)]
enum Progress {
    Continuing,
    Failed,
}

/// Puts finished batches back into the input's order.
struct Delivery<T, D> {
    state: Mutex<DeliveryState<T, D>>,
    batch_delivered: Condvar,
}

struct DeliveryState<T, D> {
    deliver: D,
    next_index: usize,
    /// The batches that have finished ahead of their turn, by index.
    waiting: BTreeMap<usize, FinishedBatch<T>>,
    /// Nothing is delivered after the first error.
    outcome: Result<()>,
}

impl<T, D: FnMut(T) -> Result<()>> Delivery<T, D> {
    fn new(deliver: D) -> Self {
        let state = DeliveryState { deliver, next_index: 0, waiting: BTreeMap::new(), outcome: Ok(()) };
        Self { state: Mutex::new(state), batch_delivered: Condvar::new() }
    }

    /// Delivers every batch whose turn has come, then blocks while too many batches are waiting.
    fn hand_in(&self, index: usize, batch: FinishedBatch<T>) -> Progress {
        let mut state = self.state.lock();
        state.waiting.insert(index, batch);
        while let Some(batch) = state.take_next_in_order() {
            state.outcome = state.deliver(batch);
            self.batch_delivered.notify_all();
        }
        while state.outcome.is_ok() && state.waiting.len() > MAX_WAITING_BATCHES {
            self.batch_delivered.wait(&mut state);
        }
        if state.outcome.is_ok() { Progress::Continuing } else { Progress::Failed }
    }

    fn into_outcome(self) -> Result<()> {
        self.state.into_inner().outcome
    }
}

impl<T, D: FnMut(T) -> Result<()>> DeliveryState<T, D> {
    fn take_next_in_order(&mut self) -> Option<FinishedBatch<T>> {
        if self.outcome.is_err() {
            return None;
        }
        let batch = self.waiting.remove(&self.next_index)?;
        self.next_index += 1;
        Some(batch)
    }

    fn deliver(&mut self, batch: FinishedBatch<T>) -> Result<()> {
        (self.deliver)(batch.result)?;
        match batch.read_error {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}
