//! Each group of tests keeps its best over all submissions. Equal totals tie.

use super::{Cell, GroupSet, Problem};

/// Adds a try that `passed` these groups, and says whether all have now passed.
pub(super) fn count(cell: &mut Cell, problem: &Problem, passed: GroupSet) -> bool {
    cell.passed.0 |= passed.0;
    cell.points = problem.points_for(cell.passed);
    cell.passed.contains(problem.tests.in_use)
}
