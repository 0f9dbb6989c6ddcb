//! Sets of values.

/// Bit `n` stands for the value `n`.
pub(in crate::sudoku) type Values = u32;

/// It is empty for a number that is no value of any board.
#[inline]
pub(in crate::sudoku) fn only(value: i32) -> Values {
    if (1..32).contains(&value) { 1 << value } else { 0 }
}

/// From `low` to `high`, with both.
#[inline]
pub(in crate::sudoku) fn span(low: i32, high: i32) -> Values {
    let under = |bound: i32| (1_u64 << bound.clamp(1, 32)) - 1;
    (under(high + 1) & !under(low)) as Values
}

/// It is 32 for an empty set.
#[inline]
pub(in crate::sudoku) fn lowest(values: Values) -> i32 {
    values.trailing_zeros() as i32
}

/// It is -1 for an empty set.
#[inline]
pub(in crate::sudoku) fn highest(values: Values) -> i32 {
    31 - values.leading_zeros() as i32
}

/// The values that are higher than some one of these.
#[inline]
pub(in crate::sudoku) fn above_some(values: Values) -> Values {
    span(lowest(values) + 1, 31)
}

/// The values that are lower than some one of these.
#[inline]
pub(in crate::sudoku) fn below_some(values: Values) -> Values {
    span(1, highest(values) - 1)
}

/// An empty set counts too.
#[inline]
pub(in crate::sudoku) fn is_settled(values: Values) -> bool {
    values & values.wrapping_sub(1) == 0
}

/// From the lowest.
#[inline]
pub(in crate::sudoku) fn each(mut values: Values) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let next = (values != 0).then(|| lowest(values));
        values &= values.wrapping_sub(1);
        next
    })
}

/// `total - value` for each of the values.
#[inline]
pub(in crate::sudoku) fn taken_from(total: i32, values: Values) -> Values {
    if (0..64).contains(&total) {
        (u64::from(values).reverse_bits() >> (63 - total)) as Values & !1
    } else {
        0
    }
}
