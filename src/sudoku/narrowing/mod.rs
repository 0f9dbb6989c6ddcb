//! A puzzle as the solver of variants sees it: each cell's candidates, and the means to narrow them.

mod cage;
mod implied_sums;
mod model;
mod peers;
mod sum;
pub(super) mod values;

pub(super) use self::{
    cage::{narrow_to_sets, narrow_to_total},
    model::{Link, Model},
    peers::Peers,
    sum::Equation,
};
