//! Programs, with a pretend runner. `sandbox` has the tests with a real one.

mod commands;
mod feedback;
mod judging;
mod queue;
mod rejudging;
