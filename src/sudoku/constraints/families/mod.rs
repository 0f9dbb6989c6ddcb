//! The check and the narrowing of each rule. A file holds one rule, or a few that are alike.

mod arrows;
mod between;
mod chess;
mod classes;
mod copies;
mod dots;
mod equal_sums;
mod extremes;
mod groups;
mod indexers;
mod nabner;
mod outside_sums;
mod quadruple;
mod renban;
mod single_cells;
mod skyscraper;
mod thermometers;
mod totals;
mod whispers;

use super::{clue::Family, rule::Rule};

pub(super) fn family_of(rule: Rule) -> Family {
    match rule {
        Rule::Region
        | Rule::ExtraRegion
        | Rule::RisingDiagonal
        | Rule::FallingDiagonal
        | Rule::DisjointGroups => groups::FAMILY,
        Rule::AntiKnight | Rule::AntiKing => chess::FAMILY,
        Rule::Cage | Rule::LittleKiller => totals::FAMILY,
        Rule::Odd | Rule::Even | Rule::Candidates => single_cells::FAMILY,
        Rule::Minimum | Rule::Maximum => extremes::FAMILY,
        Rule::Difference
        | Rule::Ratio
        | Rule::Xv
        | Rule::NonConsecutive
        | Rule::NegativeRatio
        | Rule::NegativeXv => dots::FAMILY,
        Rule::Quadruple => quadruple::FAMILY,
        Rule::Clone | Rule::Palindrome => copies::FAMILY,
        Rule::Arrow => arrows::FAMILY,
        Rule::Thermometer | Rule::SlowThermometer => thermometers::FAMILY,
        Rule::Renban => renban::FAMILY,
        Rule::Nabner => nabner::FAMILY,
        Rule::Whispers => whispers::FAMILY,
        Rule::BetweenLine => between::FAMILY,
        Rule::DoubleArrow | Rule::RegionSumLine | Rule::ZipperLine => equal_sums::FAMILY,
        Rule::EntropicLine | Rule::ModularLine => classes::FAMILY,
        Rule::RowIndexer | Rule::ColumnIndexer => indexers::FAMILY,
        Rule::Sandwich | Rule::XSum => outside_sums::FAMILY,
        Rule::Skyscraper => skyscraper::FAMILY,
    }
}
