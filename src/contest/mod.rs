//! The rules of a contest. Pure: no I/O and no clock.
//!
//! - `model`: what a contest is made of. The constructors check what an admin states.
//! - `admission`: whether a submission is taken, and whether it counts.
//! - `grading`: from answers to a verdict, and what a contestant is told of it.
//! - `scoring`: from verdicts to a contestant's score.
//! - `similarity`: which programs are alike.
//! - `standings`: from scores to a leaderboard.

pub(crate) mod admission;
mod grading;
mod model;
mod scoring;
pub(crate) mod similarity;
mod standings;

pub(crate) use self::{grading::*, model::*, scoring::*, standings::*};
