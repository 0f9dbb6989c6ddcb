//! The words that flags use for the API's enums.

use clap::ValueEnum;

use crate::{
    contest,
    wire::{OnWire, decode_enum},
};

/// `Kind for ProblemKind { .. }` defines an enum `Kind` that clap can parse, and that converts into
/// `contest::ProblemKind`. The enums of `contest` cannot be used directly, as that module knows no clap.
macro_rules! words {
    ($($name:ident for $contest_enum:ident { $($variant:ident),* })*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
        pub(crate) enum $name { $($variant),* }

        impl From<$name> for contest::$contest_enum {
            fn from(word: $name) -> Self {
                match word { $($name::$variant => Self::$variant),* }
            }
        }

        // This direction makes the compiler ask for a word when `contest` gains a value.
        impl From<contest::$contest_enum> for $name {
            fn from(value: contest::$contest_enum) -> Self {
                match value { $(contest::$contest_enum::$variant => Self::$variant),* }
            }
        }

        impl Word for $name {
            fn from_wire_number(number: i32) -> Option<Self> {
                contest::$contest_enum::from_number(number).map(Self::from)
            }

            fn wire_number(self) -> i32 {
                contest::$contest_enum::from(self).number()
            }
        }
    )*};
}

words! {
    Kind for ProblemKind { Solve, Solved, Valid, Euler, Text }
    Scoring for Scoring { Icpc, Ioi, Puzzle }
    Visibility for Visibility { Public, Participants }
    Feedback for Feedback { Full, VerdictOnly }
    TestVisibility for TestVisibility { Open, Sample, Hidden }
    Role for Role { Contestant, Runner, Jury }
    Verdict for Verdict {
        Accepted, WrongAnswer, Incomplete, Malformed, TimeLimit, MemoryLimit, RuntimeError, CompileError,
        Pending, JudgeError, OutputLimit
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum RegistrationState {
    Open,
    Closed,
}

pub(crate) trait Word: ValueEnum + Copy {
    fn from_wire_number(number: i32) -> Option<Self>;

    fn wire_number(self) -> i32;

    /// The word as a user types it, such as `verdict-only`.
    fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    fn name_of(wire_number: i32) -> String {
        match Self::from_wire_number(wire_number) {
            Some(word) => word.name(),
            None => format!("unknown ({wire_number})"),
        }
    }
}

/// On the wire, 0 means "unspecified", and leaves the server to choose its default.
pub(crate) fn wire_number_or_zero(word: Option<impl Word>) -> i32 {
    word.map_or(0, Word::wire_number)
}

/// A verdict as it is written in results, which may differ from its word in a flag.
pub(crate) fn verdict_text(wire_number: i32) -> String {
    match decode_enum::<contest::Verdict>("verdict", wire_number) {
        Ok(Some(verdict)) => verdict.to_string(),
        Ok(None) | Err(_) => Verdict::name_of(wire_number),
    }
}
