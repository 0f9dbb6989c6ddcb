//! Sets of values.

/// Bit `n` stands for the value `n`.
pub(in crate::sudoku) type Values = u32;

/// Returns the set of just `value`, or the empty set if no board has such a value.
#[inline]
pub(in crate::sudoku) fn only(value: i32) -> Values {
    if (1..32).contains(&value) { 1 << value } else { 0 }
}

/// Returns the values from `low` to `high`, inclusive.
#[inline]
pub(in crate::sudoku) fn span(low: i32, high: i32) -> Values {
    let under = |bound: i32| (1_u64 << bound.clamp(1, 32)) - 1;
    (under(high + 1) & !under(low)) as Values
}

/// Returns 32 for an empty set.
#[inline]
pub(in crate::sudoku) fn lowest(values: Values) -> i32 {
    values.trailing_zeros() as i32
}

/// Returns -1 for an empty set.
#[inline]
pub(in crate::sudoku) fn highest(values: Values) -> i32 {
    31 - values.leading_zeros() as i32
}

/// Returns the values above the lowest of `values`.
#[inline]
pub(in crate::sudoku) fn above_some(values: Values) -> Values {
    span(lowest(values) + 1, 31)
}

/// Returns the values below the highest of `values`.
#[inline]
pub(in crate::sudoku) fn below_some(values: Values) -> Values {
    span(1, highest(values) - 1)
}

/// Whether the set has at most one value.
#[inline]
pub(in crate::sudoku) fn is_settled(values: Values) -> bool {
    values & values.wrapping_sub(1) == 0
}

/// Iterates over the values, from the lowest.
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
