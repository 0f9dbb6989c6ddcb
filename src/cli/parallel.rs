//! Works through a stream of boards on several threads, and delivers the results in order.
//!
//! Every thread reads, works and delivers in turn, so none is set aside for input or output.

use std::{collections::BTreeMap, num::NonZeroUsize, thread};

use anyhow::Result;
use parking_lot::{Condvar, Mutex};

use crate::{limits::MAX_SOLVER_THREADS, sudoku::Board};

/// Enough that the solver's sixteen lanes are seldom idle.
const BOARDS_PER_BATCH: usize = 256;
/// How far the others may run ahead of a thread that has met a slow puzzle.
const BATCHES_WAITING: usize = 64;

#[derive(clap::Args)]
pub(super) struct Threads {
    /// Threads to solve on [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

struct Delivery<T, D> {
    deliver: D,
    next: usize,
    /// Each with the error that ended its batch, if one did.
    waiting: BTreeMap<usize, (T, Result<()>)>,
    outcome: Result<()>,
}

impl Threads {
    /// `work` gets each batch with the number of boards before it.
    pub fn run<T: Send>(
        &self,
        boards: impl Iterator<Item = Result<Board>> + Send,
        work: impl Fn(&[Board], usize) -> T + Sync,
        deliver: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let source = Mutex::new((boards.fuse(), 0..));
        let (delivery, moved) = (
            Mutex::new(Delivery { deliver, next: 0, waiting: BTreeMap::new(), outcome: Ok(()) }),
            Condvar::new(),
        );
        let read = |batch: &mut Vec<Board>| {
            batch.clear();
            let (boards, numbers) = &mut *source.lock();
            let outcome =
                boards.take(BOARDS_PER_BATCH).try_for_each(|board| board.map(|board| batch.push(board)));
            (numbers.next().unwrap_or(0), outcome)
        };
        // Says whether more batches may follow.
        let finish = |batch: &[Board], (number, outcome): (usize, Result<()>)| {
            let result = work(batch, number * BOARDS_PER_BATCH);
            let mut guard = delivery.lock();
            let state = &mut *guard;
            state.waiting.insert(number, (result, outcome));
            while state.outcome.is_ok()
                && let Some((result, read)) = state.waiting.remove(&state.next)
            {
                (state.outcome, state.next) = ((state.deliver)(result).and(read), state.next + 1);
                moved.notify_all();
            }
            moved.wait_while(&mut guard, |state| {
                state.outcome.is_ok() && state.waiting.len() > BATCHES_WAITING
            });
            guard.outcome.is_ok() && batch.len() == BOARDS_PER_BATCH
        };
        let work_on = |mut batch: Vec<Board>, mut taken| {
            while finish(&batch, taken) {
                taken = read(&mut batch);
            }
        };
        let start = || {
            let mut batch = Vec::with_capacity(BOARDS_PER_BATCH);
            (read(&mut batch), batch)
        };
        let (taken, first) = start();
        thread::scope(|scope| {
            // A short input needs no other thread.
            if first.len() == BOARDS_PER_BATCH {
                let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
                for _ in 1..self.threads.map_or_else(cores, NonZeroUsize::get).min(MAX_SOLVER_THREADS) {
                    let helper = || {
                        let (taken, batch) = start();
                        work_on(batch, taken);
                    };
                    _ = thread::Builder::new().spawn_scoped(scope, helper); // fewer threads do as well
                }
            }
            work_on(first, taken);
        });
        delivery.into_inner().outcome
    }
}
