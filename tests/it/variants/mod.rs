//! Puzzles with rules of their own, and grids that are too hard for guessing alone.

mod commands;
mod contests;
mod published;
mod reading;
mod rules;

use serde_json::{Value, json};

use crate::support::{FULL, full_with};

/// An f-puzzles file with these givens, which are one line, and these further keys.
pub fn file(givens: &str, rules: &Value) -> String {
    let side = givens.len().isqrt();
    let cell = |symbol: char| {
        symbol.to_digit(36).map_or(json!({}), |value| json!({ "value": value, "given": true }))
    };
    let cells: Vec<_> = givens.chars().map(cell).collect();
    let mut file = json!({ "size": side, "grid": cells.chunks(side).collect::<Vec<_>>() });
    for (key, value) in rules.as_object().unwrap() {
        file[key] = value.clone();
    }
    file.to_string()
}

pub fn link(file: &str) -> String {
    format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(file))
}

/// Ones and twos of `FULL`, in its first three columns, that may all change places.
const OPEN_CELLS: [usize; 6] = [0, 1, 27, 29, 55, 56];

/// A board that has two solutions as a classic puzzle.
pub fn givens() -> String {
    full_with(&OPEN_CELLS.map(|cell| (cell, '.')))
}

pub fn killer_with(sum: u32) -> String {
    file(&givens(), &json!({ "killercage": [{ "cells": ["R1C1", "R2C1"], "value": sum }] }))
}

pub fn killer() -> String {
    killer_with(5)
}

/// A board that breaks only the cage of [`killer`].
pub fn swapped() -> String {
    full_with(&OPEN_CELLS.map(|cell| (cell, if &FULL[cell..=cell] == "1" { '2' } else { '1' })))
}

/// The only solution of [`jigsaw`], whose side is prime.
pub const JIGSAW_SOLUTION: &str = "1234534512512342345145123";

pub fn jigsaw() -> String {
    let mut file: Value = serde_json::from_str(&file("1234.3451.5123.2345......", &json!({}))).unwrap();
    for (cell, value) in JIGSAW_SOLUTION.chars().enumerate() {
        // A region is a row, but with the 5 of the row before.
        file["grid"][cell / 5][cell % 5]["region"] = json!((cell / 5 + usize::from(value == '5')) % 5);
    }
    file.to_string()
}
