use fastrand::Rng;
use proptest::prelude::*;

use super::{Caption, Document, is_published, lz, read_one, write_fpuzzles};
use crate::{
    format::ReadOptions,
    sudoku::{Board, Rule, Shape},
    testing::{seeded, with_random_constraint},
};

#[test]
fn each_rule_reads_back_as_it_was_written() {
    let mut rng = Rng::with_seed(1);
    let caption = Caption { title: "A \"title\"".into(), author: "Я".into(), ruleset: "One.\nTwo.".into() };
    for shape in [Shape::for_side(4), Shape::new(3, 2), Shape::for_side(9), Shape::for_side(12)] {
        let givens = Board::from_fn(shape.clone().unwrap(), |cell| u8::from(cell == 5));
        for rule in Rule::all().flat_map(|rule| [rule; 5]) {
            let puzzle = with_random_constraint(&givens, rule, &mut rng);
            let text = write_fpuzzles(&Document { caption: caption.clone(), ..puzzle.clone().into() });
            let options = ReadOptions::default().with_rules_only(true);
            let read = read_one(&text, &options).unwrap_or_else(|error| panic!("{error} in {text}"));
            assert!(
                is_published(&text, &options) && read.warning().is_none() && read.caption == caption,
                "{text}"
            );
            assert_eq!(read.puzzle, puzzle, "{text}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_payload_unpacks_to_what_lz_string_packed(text in "([ab{}\"]{1,40}|é|Я|🙂){1,60}") {
        let payload = lz_str::compress_to_base64(text.as_str());
        prop_assert_eq!(lz::decompress(&payload, 1 << 20).ok(), Some(text.clone()));
        prop_assert!(lz::decompress(&payload, text.chars().count() / 2).is_err());
    }
}
