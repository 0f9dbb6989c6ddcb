//! Drawings that leave empty cells blank and have bars only between boxes, so that a value's column
//! is known from its place alone.

use std::collections::BTreeSet;

use super::{Gap, Row, Strip, frame};
use crate::format::{
    ReadError,
    cells::{Cell, Mark, is_empty_mark},
    classify::{is_bar, words},
};

pub(super) fn applies(strips: &[Strip]) -> bool {
    let any = |test: &dyn Fn(&str) -> bool| frame(strips).any(|(_, strip)| test(strip.text));
    let has_zero = any(&|text| words(text).any(|word| word.bytes().all(|byte| byte == b'0')));
    let has_letter = any(&|text| text.bytes().any(|byte| byte.is_ascii_alphabetic()));
    let has_blank =
        any(&|text| text.trim().contains("  ") || text.contains("| |")) || !any(&|text| text.contains("  "));
    frame(strips).all(|(_, strip)| strip.text.contains(is_bar))
        && has_blank
        && any(&|text| words(text).count() != frame(strips).count())
        && !any(&|text| text.bytes().any(is_empty_mark))
        && (has_letter || !has_zero)
}

/// Where the bars of a strip are in its line.
fn bars(strip: &Strip) -> Vec<usize> {
    strip.text.match_indices(is_bar).map(|(at, _)| strip.line.index_of(strip.text) + at).collect()
}

pub(super) fn split(strips: &[Strip]) -> Result<Vec<Row>, ReadError> {
    let rows: Vec<_> = frame(strips).collect();
    let Some(&(_, first)) = rows.first() else { return Ok(Vec::new()) };
    let lost = |strip: &Strip, why: &str| {
        strip.line.start().error(format!(
            "{why}, so the column positions of blank cells are lost; were spaces collapsed or a cell dropped?"
        ))
    };
    let mut edges: Vec<isize> = bars(first).into_iter().map(|at| at as isize).collect();
    if let Some((_, strip)) = rows.iter().find(|(_, strip)| bars(strip) != bars(first)) {
        return Err(lost(strip, "the bars do not line up with those of the first row"));
    }
    let (Some(&left), Some(&right)) = (edges.first(), edges.last()) else { return Ok(Vec::new()) };
    let pitch = edges.get(1).map_or(left + 2, |second| second - left);
    let framed = rows
        .iter()
        .all(|(_, strip)| strip.text.trim().starts_with(is_bar) && strip.text.trim().ends_with(is_bar));
    if !framed {
        edges.insert(0, left - pitch);
        edges.push(right + pitch);
    }
    let boxes = edges.len() - 1;
    if boxes < 2 || edges.windows(2).any(|pair| pair[1] - pair[0] != pitch) {
        return Err(lost(first, "the boxes differ in width"));
    }
    if !rows.len().is_multiple_of(boxes) {
        return Err(first
            .line
            .start()
            .error(format!("{} rows do not fit {boxes} boxes across; is the grid cut off?", rows.len())));
    }
    let (side, per_box) = (rows.len(), rows.len() / boxes);
    let has_letter = rows.iter().any(|(_, strip)| strip.text.bytes().any(|byte| byte.is_ascii_alphabetic()));
    let values = |strip| values(strip, side <= 9 || has_letter);
    // A value's box, and its offset there by its last character or, if they are set left, its first.
    let place = |strip: &Strip, value: &str, align: Align| {
        let at = (strip.line.index_of(value) + if align == Align::Right { value.len() - 1 } else { 0 })
            as isize
            - edges[0]
            - 1;
        (at.div_euclid(pitch), at.rem_euclid(pitch) as usize)
    };
    let lattice = |align| {
        let offsets = rows
            .iter()
            .flat_map(|&(_, strip)| values(strip).into_iter().map(move |value| place(strip, value, align).1));
        Some((align, slots(&offsets.collect(), per_box, pitch as usize - 1)?))
    };
    let (align, slots) = lattice(Align::Right)
        .or_else(|| lattice(Align::Left))
        .ok_or_else(|| lost(first, "the values do not stand in columns"))?;
    let mut grid = Vec::new();
    for &(index, strip) in &rows {
        let mut cells = vec![Cell { mark: Mark::Blank, spot: strip.line.start() }; side];
        for value in values(strip) {
            let (nth_box, offset) = place(strip, value, align);
            let column = usize::try_from(nth_box).ok().zip(slots.iter().position(|&slot| slot == offset));
            let cell = column.and_then(|(nth_box, slot)| cells.get_mut(nth_box * per_box + slot));
            *cell.ok_or_else(|| lost(strip, "a value stands outside the boxes"))? =
                Cell::of_word(strip.line, value)?;
        }
        let gaps = (1..side).map(|column| if column % per_box == 0 { Gap::Bars(1) } else { Gap::Spaces(0) });
        grid.push(Row { index, cells, gaps: gaps.collect() });
    }
    let blanks: Vec<_> =
        grid.iter().flat_map(|row| &row.cells).filter(|cell| cell.mark == Mark::Blank).collect();
    match blanks[..] {
        [only] if !framed => {
            Err(only.spot.error(format!("this row has {} cells, where the others have {side}", side - 1)))
        }
        _ => Ok(grid),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Align {
    Left,
    Right,
}

fn values<'a>(strip: &Strip<'a>, one_character_each: bool) -> Vec<&'a str> {
    let split = |word: &'a str| (0..word.len()).map(move |at| &word[at..=at]);
    if one_character_each { words(strip.text).flat_map(split).collect() } else { words(strip.text).collect() }
}

/// The `count` evenly spaced offsets, in a box `width` wide, that include all `used` ones.
fn slots(used: &BTreeSet<usize>, count: usize, width: usize) -> Option<Vec<usize>> {
    let spaced = |(first, step): (usize, usize)| (0..count).map(|nth| first + nth * step).collect::<Vec<_>>();
    let all = (1..=width / count.saturating_sub(1).max(1))
        .flat_map(|step| (0..=step).map(move |first| (first, step)))
        .map(spaced);
    let fitting: Vec<_> =
        all.filter(|slots| slots.last() < Some(&width) && used.iter().all(|at| slots.contains(at))).collect();
    // With a column never used, only slots that fill the box evenly are believed.
    let is_centred = |slots: &&Vec<usize>| slots[0] <= 1 && slots[0] + slots[count - 1] + 1 == width;
    let centred: Vec<_> = fitting.iter().filter(is_centred).collect();
    match (&fitting[..], &centred[..]) {
        ([only], _) => Some(only.clone()),
        (_, [only]) | (_, [.., only]) if centred.len() == 1 || used.is_empty() => Some((*only).clone()),
        _ => None,
    }
}
