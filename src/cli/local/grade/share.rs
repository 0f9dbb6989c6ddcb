//! A share of a whole: its interval, and how it is written.

#[derive(Clone, Copy)]
pub(super) struct Share {
    part: u64,
    whole: u64,
}

impl Share {
    pub fn new(part: u64, whole: u64) -> Option<Self> {
        (whole > 0).then_some(Self { part, whole })
    }

    pub fn exact(self) -> f64 {
        self.part as f64 / self.whole as f64
    }

    /// The ends of the 95% Wilson score interval.
    pub fn interval(self) -> [f64; 2] {
        const Z: f64 = 1.959_963_984_540_054;
        let (part, whole) = (self.part as f64, self.whole as f64);
        let spread = Z * (part * (whole - part) / whole + Z * Z / 4.0).sqrt();
        let end = |spread: f64| (part + Z * Z / 2.0 + spread) / (whole + Z * Z);
        [
            if self.part == 0 { 0.0 } else { end(-spread) },
            if self.part == self.whole { 1.0 } else { end(spread) },
        ]
    }

    /// Rounds the share to a number out of `steps`. The result is 0 or `steps` only if the share is exactly that.
    fn rounded_to(self, steps: u64) -> u64 {
        let nearest = (2 * self.part * steps + self.whole) / (2 * self.whole);
        nearest.clamp(u64::from(self.part > 0), steps - u64::from(self.part < self.whole))
    }
}

pub(super) fn percent(share: Option<Share>) -> String {
    share.map_or("-".to_owned(), |share| format!("{:.1}%", share.rounded_to(1_000) as f64 / 10.0))
}

pub(super) fn fraction(share: Option<Share>) -> String {
    share.map(|share| format!("{:.6}", share.rounded_to(1_000_000) as f64 / 1e6)).unwrap_or_default()
}

/// Makes a share that is written like the others.
pub(super) fn as_share(chance: f64) -> Option<Share> {
    const WHOLE: u64 = 1_000_000_000_000;
    Share::new((chance * WHOLE as f64).round() as u64, WHOLE)
}

#[cfg(test)]
#[test]
fn a_share_is_rounded_to_the_nearest_but_never_to_all_or_nothing() {
    for (part, whole, as_percent, as_fraction) in [
        (2, 3, "66.7%", "0.666667"),
        (1, 3, "33.3%", "0.333333"),
        (2_033, 3_334, "61.0%", "0.609778"),
        (1, 16, "6.3%", "0.062500"),
        (9_999_999, 10_000_000, "99.9%", "0.999999"),
        (1, 10_000_000, "0.1%", "0.000001"),
        (7, 7, "100.0%", "1.000000"),
        (0, 7, "0.0%", "0.000000"),
        (0, 0, "-", ""),
    ] {
        let share = Share::new(part, whole);
        assert_eq!([percent(share), fraction(share)], [as_percent, as_fraction]);
    }
}
