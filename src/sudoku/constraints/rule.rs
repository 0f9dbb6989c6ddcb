//! The rules that a variant may add, and what a constraint of each is made of.

/// A rule beyond those of rows, columns and boxes. `docs/variants.md` says what each means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Rule {
    Region,
    ExtraRegion,
    RisingDiagonal,
    FallingDiagonal,
    DisjointGroups,
    AntiKnight,
    AntiKing,
    Cage,
    Odd,
    Even,
    Candidates,
    Minimum,
    Maximum,
    Difference,
    Ratio,
    Xv,
    NonConsecutive,
    NegativeRatio,
    NegativeXv,
    Quadruple,
    Clone,
    Arrow,
    Thermometer,
    SlowThermometer,
    Palindrome,
    Renban,
    Nabner,
    Whispers,
    BetweenLine,
    DoubleArrow,
    RegionSumLine,
    EntropicLine,
    ModularLine,
    ZipperLine,
    RowIndexer,
    ColumnIndexer,
    LittleKiller,
    Sandwich,
    XSum,
    Skyscraper,
}

/// The cells that a constraint names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Figure {
    /// No cells, since the rule holds everywhere.
    WholeGrid,
    OneCell,
    TwoCells,
    /// A set of cells, in any order.
    Area,
    Line,
    /// A whole row or column, from the side of its clue.
    RowOrColumn,
    /// A diagonal from edge to edge, starting at its clue.
    Diagonal,
}

/// The numbers that a constraint has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbers {
    None,
    One,
    OneOrNone,
    /// Values of cells.
    Values,
}

pub(crate) struct Description {
    pub rule: Rule,
    /// The rule's key in the database and in the pages' message files. It must never change.
    pub word: &'static str,
    /// What a message calls one constraint.
    pub name: &'static str,
    pub figure: Figure,
    pub numbers: Numbers,
}

const fn rule(
    rule: Rule,
    word: &'static str,
    name: &'static str,
    figure: Figure,
    numbers: Numbers,
) -> Description {
    Description { rule, word, name, figure, numbers }
}

/// The description of each rule, in the order of [`Rule`].
#[rustfmt::skip]
const RULES: [Description; 40] = [
    rule(Rule::Region,          "region",           "region",               Figure::Area,        Numbers::None),
    rule(Rule::ExtraRegion,     "extra-region",     "extra region",         Figure::Area,        Numbers::None),
    rule(Rule::RisingDiagonal,  "rising-diagonal",  "rising diagonal",      Figure::WholeGrid,   Numbers::None),
    rule(Rule::FallingDiagonal, "falling-diagonal", "falling diagonal",     Figure::WholeGrid,   Numbers::None),
    rule(Rule::DisjointGroups,  "disjoint-groups",  "disjoint group",       Figure::WholeGrid,   Numbers::None),
    rule(Rule::AntiKnight,      "anti-knight",      "anti-knight rule",     Figure::WholeGrid,   Numbers::None),
    rule(Rule::AntiKing,        "anti-king",        "anti-king rule",       Figure::WholeGrid,   Numbers::None),
    rule(Rule::Cage,            "cage",             "cage",                 Figure::Area,        Numbers::OneOrNone),
    rule(Rule::Odd,             "odd",              "odd cell",             Figure::OneCell,     Numbers::None),
    rule(Rule::Even,            "even",             "even cell",            Figure::OneCell,     Numbers::None),
    rule(Rule::Candidates,      "candidates",       "cell with candidates", Figure::OneCell,     Numbers::Values),
    rule(Rule::Minimum,         "minimum",          "minimum",              Figure::OneCell,     Numbers::None),
    rule(Rule::Maximum,         "maximum",          "maximum",              Figure::OneCell,     Numbers::None),
    rule(Rule::Difference,      "difference",       "white dot",            Figure::TwoCells,    Numbers::OneOrNone),
    rule(Rule::Ratio,           "ratio",            "black dot",            Figure::TwoCells,    Numbers::OneOrNone),
    rule(Rule::Xv,              "xv",               "X or V",               Figure::TwoCells,    Numbers::One),
    rule(Rule::NonConsecutive,  "non-consecutive",  "non-consecutive rule", Figure::WholeGrid,   Numbers::None),
    rule(Rule::NegativeRatio,   "negative-ratio",   "lack of a dot",        Figure::WholeGrid,   Numbers::None),
    rule(Rule::NegativeXv,      "negative-xv",      "lack of an X or V",    Figure::WholeGrid,   Numbers::None),
    rule(Rule::Quadruple,       "quadruple",        "quadruple",            Figure::Area,        Numbers::Values),
    rule(Rule::Clone,           "clone",            "clone",                Figure::Line,        Numbers::None),
    rule(Rule::Arrow,           "arrow",            "arrow",                Figure::Line,        Numbers::None),
    rule(Rule::Thermometer,     "thermometer",      "thermometer",          Figure::Line,        Numbers::None),
    rule(Rule::SlowThermometer, "slow-thermometer", "slow thermometer",     Figure::Line,        Numbers::None),
    rule(Rule::Palindrome,      "palindrome",       "palindrome",           Figure::Line,        Numbers::None),
    rule(Rule::Renban,          "renban",           "renban line",          Figure::Line,        Numbers::None),
    rule(Rule::Nabner,          "nabner",           "nabner line",          Figure::Line,        Numbers::None),
    rule(Rule::Whispers,        "whispers",         "whispers line",        Figure::Line,        Numbers::OneOrNone),
    rule(Rule::BetweenLine,     "between-line",     "between line",         Figure::Line,        Numbers::None),
    rule(Rule::DoubleArrow,     "double-arrow",     "double arrow",         Figure::Line,        Numbers::None),
    rule(Rule::RegionSumLine,   "region-sum-line",  "region sum line",      Figure::Line,        Numbers::None),
    rule(Rule::EntropicLine,    "entropic-line",    "entropic line",        Figure::Line,        Numbers::None),
    rule(Rule::ModularLine,     "modular-line",     "modular line",         Figure::Line,        Numbers::None),
    rule(Rule::ZipperLine,      "zipper-line",      "zipper line",          Figure::Line,        Numbers::None),
    rule(Rule::RowIndexer,      "row-indexer",      "row indexer",          Figure::OneCell,     Numbers::None),
    rule(Rule::ColumnIndexer,   "column-indexer",   "column indexer",       Figure::OneCell,     Numbers::None),
    rule(Rule::LittleKiller,    "little-killer",    "little killer",        Figure::Diagonal,    Numbers::One),
    rule(Rule::Sandwich,        "sandwich",         "sandwich",             Figure::RowOrColumn, Numbers::One),
    rule(Rule::XSum,            "x-sum",            "X-sum",                Figure::RowOrColumn, Numbers::One),
    rule(Rule::Skyscraper,      "skyscraper",       "skyscraper clue",      Figure::RowOrColumn, Numbers::One),
];

impl Rule {
    pub fn all() -> impl Iterator<Item = Self> {
        RULES.iter().map(|description| description.rule)
    }

    pub fn description(self) -> &'static Description {
        &RULES[self as usize]
    }

    pub fn word(self) -> &'static str {
        self.description().word
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::all().find(|rule| rule.word() == word)
    }
}
