//! The leaders' scores as step lines, in the coordinates of the template's SVG.

use crate::{contest::Moment, judge::History};

const LEFT: f64 = 40.0;
const RIGHT: f64 = 390.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 212.0;

pub(super) struct Plot {
    /// Each leader's name and path.
    pub lines: Vec<(String, String)>,
    pub highest: u32,
    pub minutes: u32,
}

impl Plot {
    /// None until somebody has scored.
    pub fn new(mut leaders: Vec<History>, start: Moment, until: Moment) -> Option<Self> {
        leaders.retain(|leader| !leader.steps.is_empty());
        let highest = leaders.iter().flat_map(|leader| &leader.steps).map(|&(_, score)| score).max()?;
        let minutes = until.minutes_since(start).saturating_add(1);
        let line = |(leader, nth): (History, u8)| {
            // Equal scores lie a little apart, so that no line hides another.
            let y = |score: u32| {
                BOTTOM - (BOTTOM - TOP) * f64::from(score) / f64::from(highest) + 1.5 * f64::from(nth)
            };
            let x = |time: Moment| {
                LEFT + (RIGHT - LEFT) * time.millis_since(start) as f64 / (60_000.0 * f64::from(minutes))
            };
            let steps: String = leader
                .steps
                .iter()
                .map(|&(time, score)| format!("H{:.1}V{:.1}", x(time), y(score)))
                .collect();
            (leader.name, format!("M{LEFT} {BOTTOM}{steps}H{RIGHT}"))
        };
        Some(Self { lines: leaders.into_iter().zip(0..).map(line).collect(), highest, minutes })
    }
}
