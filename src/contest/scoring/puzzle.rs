//! A solve earns less for each costing try before it. Ties go to the earlier last solve that scored.

use super::{Cell, Moment, Problem, Verdict};

const PERCENT_BY_TRY: [u32; 4] = [100, 90, 70, 40];

/// Scores the cell's latest try, and says whether it solves the problem.
pub(super) fn count(cell: &mut Cell, problem: &Problem, verdict: Verdict) -> bool {
    let solves = verdict == Verdict::Accepted;
    if solves {
        cell.points = problem.points() * PERCENT_BY_TRY.get(cell.tries as usize - 1).unwrap_or(&0) / 100;
    }
    solves
}

pub(super) fn last_solve(cells: &[Cell]) -> Option<Moment> {
    let (time, _) = cells.iter().filter(|cell| cell.points > 0).filter_map(|cell| cell.solve).max()?;
    Some(time.whole_millisecond())
}
