//! Enums that have a twin on the wire, with the same names for their values.

use super::v1;
use crate::{
    contest::{
        Audience, Checker, Feedback, GradeVerdict, Invalid, Pick, ProblemKind, Reason, Role, Scoring,
        ServerRole, StatementFormat, TestVisibility, ToolProtocol, Unanswered, Verdict, Visibility,
    },
    export::ClicsVersion,
    format::Symbols,
    import::roster::ColumnUse,
    judge::{ObstacleKind, SkipReason},
    sudoku::{Difficulty, Rule, Step, Variant},
};

/// On the wire, 0 means "unspecified" and is no value.
pub(crate) trait OnWire: Sized {
    fn number(self) -> i32;
    fn from_number(number: i32) -> Option<Self>;
}

/// The value of an enum `field`, or none if it is unspecified.
pub(crate) fn decode_enum<T: OnWire>(field: &str, number: i32) -> Result<Option<T>, Invalid> {
    match T::from_number(number) {
        None if number != 0 => Err(Invalid::new(field, format!("the value {number} is not allowed here"))),
        value => Ok(value),
    }
}

macro_rules! twins {
    ($($pure:ident = $wire:ident { $($variant:ident),* })*) => {$(
        impl OnWire for $pure {
            fn number(self) -> i32 {
                match self { $(Self::$variant => v1::$wire::$variant.into()),* }
            }

            fn from_number(number: i32) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|&value| value.number() == number)
            }
        }
    )*};
}

twins! {
    ColumnUse = ColumnUse { Id, Name, Role, Attribute, LeftOut }
    Difficulty = Difficulty { Easy, Medium, Hard }
    Step = SolvingStep { BoxSingle, LineSingle, NakedSingle, LockedCandidates, Pair, Advanced }
    ObstacleKind = ObstacleKind { NoProblems, NobodyEntered, NoRunner, NoStatement, NoSample, AlikeValues, Ended }
    Variant = GeneratedVariant { Diagonal, Jigsaw, Killer }
    Scoring = Scoring { Icpc, Ioi, Puzzle, Best }
    ToolProtocol = ToolProtocol { Testlib, Kattis }
    Visibility = ContestVisibility { Public, Participants }
    ProblemKind = ProblemKind { Solve, Solved, Valid, Euler, Text }
    StatementFormat = StatementFormat { Plain, Markdown }
    Feedback = Feedback { Full, VerdictOnly }
    TestVisibility = TestVisibility { Open, Sample, Hidden }
    Checker = Checker { Solved, Valid, Euler, Grade }
    Pick = Pick { Only, Last }
    GradeVerdict = GradeVerdict { Accepted, WrongAnswer, Incomplete, Malformed, BadPuzzle }
    Reason = GradeReason {
        BadPuzzle, NoBoard, SeveralBoards, UnreadableBoard, ChangedGiven, RowRepeats, ColumnRepeats, BoxRepeats,
        BrokenRule, EmptyCells, Solved
    }
    Rule = Rule {
        Region, ExtraRegion, RisingDiagonal, FallingDiagonal, DisjointGroups, AntiKnight, AntiKing, Cage, Odd,
        Even, Candidates, Minimum, Maximum, Difference, Ratio, Xv, NonConsecutive, NegativeRatio, NegativeXv,
        Quadruple, Clone, Arrow, Thermometer, SlowThermometer, Palindrome, Renban, Nabner, Whispers,
        BetweenLine, DoubleArrow, RegionSumLine, EntropicLine, ModularLine, ZipperLine, RowIndexer,
        ColumnIndexer, LittleKiller, Sandwich, XSum, Skyscraper
    }
    Role = Role { Contestant, Runner, Jury }
    ServerRole = Role { Site, Runner }
    ClicsVersion = ClicsVersion { June2023, January2026 }
    Audience = Audience { Asker, Everybody }
    Symbols = Symbols { FromOne, FromZero, Letters }
    SkipReason = SkipReason { Overridden, NoTriesLeft, JudgeError, AfterPreview }
    Unanswered = Unanswered { Keep, Fail }
    Verdict = Verdict {
        Accepted, WrongAnswer, Incomplete, Malformed, TimeLimit, MemoryLimit, RuntimeError, CompileError,
        Pending, JudgeError, OutputLimit, Void
    }
}
