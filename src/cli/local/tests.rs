//! Checks that flag values are parsed in linear time.

use crate::{
    cli::terminal::{
        attribute_flags::parse_assignment,
        read_flags::parse_size,
        times::{When, parse_length},
    },
    sudoku::Shape,
    testing::growth::{Pattern, assert_linear},
};

#[test]
#[ignore = "needs valgrind"]
fn times_lengths_and_other_values_are_read_in_linear_time() {
    #[rustfmt::skip]
    let scraps = [
        " ", "1", "0", ":", "+", "-", ".", ",", "=", "x", "h", "T", "(", "[", "]", "UTC", "[u-ca=iso8601]",
        "c",
    ];
    assert_linear(&Pattern::random(30, &["§", "+§", "2027-03-06 10:00§"], &scraps), |text| {
        let times = (text.parse::<When>(), parse_length(text));
        (times, parse_size(text), text.parse::<Shape>(), parse_assignment(text))
    });
}
