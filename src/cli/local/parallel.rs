//! Works through a stream of boards on several threads, and delivers the results in order.
//!
//! Each thread reads a batch, works on it, and delivers whatever results are next in order. So no thread is
//! set aside for input or output.

use std::{collections::BTreeMap, iter::Fuse, num::NonZeroUsize, thread};

use anyhow::Result;
use parking_lot::{Condvar, Mutex};

use crate::{limits::MAX_SOLVER_THREADS, sudoku::Board};

/// The solver works on sixteen puzzles at once. With this many, its lanes are seldom idle.
const BOARDS_PER_BATCH: usize = 256;
/// This bounds how far the other threads may run ahead of one that has met a slow puzzle.
const MAX_WAITING_BATCHES: usize = 64;

#[derive(clap::Args)]
pub(super) struct Threads {
    /// Threads to solve on [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    /// Calls `work` on each batch of `boards`, and passes its results to `deliver` in the input's order.
    /// It stops at the first error, once the boards before that error have been delivered.
    pub fn process<T: Send>(
        &self,
        boards: impl Iterator<Item = Result<Board>> + Send,
        work: impl Fn(&Batch) -> T + Sync,
        deliver: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let source = Source::new(boards);
        let delivery = Delivery::new(deliver);
        let first_batch = source.read_new_batch();
        // A short input needs no other thread.
        let extra_threads = if first_batch.is_full() { self.count() - 1 } else { 0 };
        thread::scope(|scope| {
            for _ in 0..extra_threads {
                let extra_thread = || work_to_the_end(source.read_new_batch(), &source, &work, &delivery);
                // If the system refuses a thread, the other threads do its share.
                _ = thread::Builder::new().spawn_scoped(scope, extra_thread);
            }
            work_to_the_end(first_batch, &source, &work, &delivery);
        });
        delivery.into_outcome()
    }

    fn count(&self) -> usize {
        let wanted = self.threads.or_else(|| thread::available_parallelism().ok());
        wanted.map_or(1, NonZeroUsize::get).min(MAX_SOLVER_THREADS)
    }
}

/// The loop of one thread, which starts with a batch that has been read already.
fn work_to_the_end<T>(
    mut batch: Batch,
    source: &Source<impl Iterator<Item = Result<Board>>>,
    work: &impl Fn(&Batch) -> T,
    delivery: &Delivery<T, impl FnMut(T) -> Result<()>>,
) {
    loop {
        let finished = FinishedBatch { result: work(&batch), read_error: batch.read_error.take() };
        let progress = delivery.hand_in(batch.index, finished);
        if progress == Progress::Failed || !batch.is_full() {
            return;
        }
        source.refill(&mut batch);
    }
}

pub(super) struct Batch {
    /// Its place among the batches, from 0.
    index: usize,
    boards: Vec<Board>,
    /// The error that cut this batch short, if one did.
    read_error: Option<anyhow::Error>,
}

impl Batch {
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// How many boards the input has before this batch.
    pub fn boards_before(&self) -> usize {
        self.index * BOARDS_PER_BATCH
    }

    /// A batch that is not full has met the end of the input, or an error.
    fn is_full(&self) -> bool {
        self.boards.len() == BOARDS_PER_BATCH
    }
}

/// The input, which the threads take turns to read.
struct Source<I> {
    state: Mutex<SourceState<I>>,
}

struct SourceState<I> {
    boards: Fuse<I>,
    next_index: usize,
}

impl<I: Iterator<Item = Result<Board>>> Source<I> {
    fn new(boards: I) -> Self {
        Self { state: Mutex::new(SourceState { boards: boards.fuse(), next_index: 0 }) }
    }

    fn read_new_batch(&self) -> Batch {
        let mut batch = Batch { index: 0, boards: Vec::with_capacity(BOARDS_PER_BATCH), read_error: None };
        self.refill(&mut batch);
        batch
    }

    /// Reads the next batch into the memory of an old one.
    fn refill(&self, batch: &mut Batch) {
        batch.boards.clear();
        let mut state = self.state.lock();
        batch.index = state.next_index;
        state.next_index += 1;
        for board in state.boards.by_ref().take(BOARDS_PER_BATCH) {
            match board {
                Ok(board) => batch.boards.push(board),
                Err(error) => {
                    batch.read_error = Some(error);
                    break;
                }
            }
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

    /// Delivers every batch whose turn has come. It then blocks for as long as too many batches are waiting.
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
