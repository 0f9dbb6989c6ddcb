//! Works on three vectors at a time, with no loop or call that might fail to be inlined.

use super::lanes::Lanes;

/// Makes an array of three, as `std::array::from_fn` would. Unlike a closure, the body is sure to be inlined,
/// and so it is compiled for the caller's vector instructions.
///
/// `let _ = three!(...)` is a loop of three rounds that is sure to be unrolled.
macro_rules! three {
    (|$index:ident| $item:expr) => {
        [three!($index = 0, $item), three!($index = 1, $item), three!($index = 2, $item)]
    };
    ($index:ident = $value:literal, $item:expr) => {{
        let $index: usize = $value;
        $item
    }};
}
pub(super) use three;

#[inline(always)]
pub(super) fn union<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
pub(super) fn sum<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a.plus(b).plus(c)
}
