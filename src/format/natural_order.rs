//! The order in which people expect names with numbers: `2.in` before `10.in`, and `9B` before `10A`.

/// A run of digits, or a run of anything else.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NamePart {
    /// Leading zeros are stripped, so that the number with more digits is the larger one.
    Number {
        digit_count: usize,
        digits: Vec<u8>,
    },
    Text(Vec<u8>),
}

impl NamePart {
    fn new(run: &[u8]) -> Self {
        if !run.first().is_some_and(u8::is_ascii_digit) {
            return Self::Text(run.to_vec());
        }
        let digits: Vec<u8> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
        Self::Number { digit_count: digits.len(), digits }
    }
}

/// Returns the key to sort `name` by.
pub(crate) fn natural_order(name: &str) -> Vec<NamePart> {
    let runs = name.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    runs.map(NamePart::new).collect()
}
