//! The words that flags and `contest.toml` use for the API's enums.

use clap::ValueEnum;

use crate::{
    contest,
    wire::{OnWire, decode_enum, v1},
};

macro_rules! words {
    ($($name:ident for $pure:ident { $($variant:ident),* })*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
        pub(super) enum $name { $($variant),* }

        impl From<$name> for contest::$pure {
            fn from(word: $name) -> Self {
                match word { $($name::$variant => Self::$variant),* }
            }
        }

        impl Word for $name {
            fn number(self) -> i32 {
                contest::$pure::from(self).number()
            }
        }
    )*};
}

words! {
    Kind for ProblemKind { Solve, Solved, Valid, Euler }
    Scoring for Scoring { Icpc, Ioi, Puzzle }
    Visibility for Visibility { Public, Participants }
    Feedback for Feedback { Full, VerdictOnly }
    TestVisibility for TestVisibility { Open, Sample, Hidden }
    Role for Role { Contestant, Runner }
    Verdict for Verdict { Accepted, WrongAnswer, Incomplete, Malformed, TimeLimit, MemoryLimit, RuntimeError, CompileError }
}

pub(super) trait Word: ValueEnum + Copy {
    /// Its value on the wire.
    fn number(self) -> i32;

    fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// The word for a value on the wire.
    fn name_of(number: i32) -> String {
        Self::value_variants()
            .iter()
            .find(|word| word.number() == number)
            .map_or_else(|| format!("unknown ({number})"), |word| word.name())
    }

    /// Reads it in any letter case, with `-` or `_`.
    fn parse(text: &str) -> Result<Self, String> {
        Self::from_str(&text.trim().replace(['_', ' '], "-"), true).map_err(|_| {
            let words: Vec<_> = Self::value_variants().iter().map(|word| word.name()).collect();
            format!("`{}` is none of {}", crate::format::escape(text), words.join(", "))
        })
    }
}

/// On the wire, 0 leaves an enum to its default.
pub(super) fn number(word: Option<impl Word>) -> i32 {
    word.map_or(0, Word::number)
}

pub(super) fn verdict(number: i32) -> String {
    decode_enum::<contest::Verdict>("verdict", number)
        .ok()
        .flatten()
        .map_or_else(|| Verdict::name_of(number), |verdict| verdict.to_string())
}

/// The field mask of an update, from each field's name and whether it was given.
pub(super) fn mask<const N: usize>(
    fields: [(&str, bool); N],
) -> anyhow::Result<Option<prost_types::FieldMask>> {
    let paths: Vec<_> =
        fields.into_iter().filter(|&(_, given)| given).map(|(name, _)| name.to_owned()).collect();
    if paths.is_empty() {
        Err(super::failure::bad_input("nothing to change; --help lists what can be"))
    } else {
        Ok(Some(prost_types::FieldMask { paths }))
    }
}

/// `NAME=MAX_POINTS_PER_PROBLEM`.
pub(super) fn group(text: &str) -> Result<v1::Group, &'static str> {
    let (name, points) = text.rsplit_once('=').ok_or("write a group as NAME=MAX_POINTS_PER_PROBLEM")?;
    Ok(v1::Group {
        name: name.to_owned(),
        points: Some(points.parse().map_err(|_| "a group's points are a whole number")?),
    })
}
