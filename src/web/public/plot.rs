//! The leaders' scores as step lines, in the coordinates of the template's SVG.

use crate::{
    contest::{Moment, ScoreStep},
    judge::LeaderHistory,
};

const LEFT: f64 = 40.0;
const RIGHT: f64 = 390.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 212.0;
/// Each line is drawn this much lower than the one before, so that equal scores do not hide each other.
const LINE_SPACING: f64 = 1.5;

pub(super) struct Plot {
    pub lines: Vec<Line>,
    pub highest_score: u32,
    pub minutes: u32,
}

pub(super) struct Line {
    pub name: String,
    /// The `d` of an SVG path.
    pub path: String,
}

impl Plot {
    /// There is none until somebody has scored.
    pub fn new(mut leaders: Vec<LeaderHistory>, start: Moment, end: Moment) -> Option<Self> {
        leaders.retain(|leader| !leader.steps.is_empty());
        let highest_score = leaders.iter().flat_map(|leader| &leader.steps).map(|step| step.score).max()?;
        let minutes = end.minutes_since(start).saturating_add(1);
        let mut lines = Vec::new();
        for (leader, index) in leaders.into_iter().zip(0_u8..) {
            let draw = |step: &ScoreStep| {
                let width =
                    (RIGHT - LEFT) * step.time.millis_since(start) as f64 / (60_000.0 * f64::from(minutes));
                let height = (BOTTOM - TOP) * f64::from(step.score) / f64::from(highest_score);
                format!("H{:.1}V{:.1}", LEFT + width, BOTTOM - height + LINE_SPACING * f64::from(index))
            };
            let steps: String = leader.steps.iter().map(draw).collect();
            lines.push(Line { name: leader.display_name, path: format!("M{LEFT} {BOTTOM}{steps}H{RIGHT}") });
        }
        Some(Self { lines, highest_score, minutes })
    }
}
