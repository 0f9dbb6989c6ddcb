//! Generating the tests of a new problem.

use crate::{
    contest::{Invalid, ProblemKind, TestUpload, TestVisibility, generate_tests},
    format::{Layout, published::write_fpuzzles, write_board},
    judge::{Caller, Judge, Result, throttle::caller_has_gone, token::random_bytes},
    limits::{MAX_GENERATED_SIDE, MAX_GENERATED_TESTS},
    sudoku::{Difficulty, Generator, Shape, Variant},
};

pub(crate) struct TestRecipe {
    pub kind: ProblemKind,
    pub shape: Shape,
    pub difficulty: Difficulty,
    pub variant: Option<Variant>,
    pub count: usize,
}

impl TestRecipe {
    fn check(&self) -> std::result::Result<(), Invalid> {
        let max_side = if self.variant.is_some() { Variant::MAX_SIDE } else { MAX_GENERATED_SIDE };
        Err(if self.kind == ProblemKind::Text {
            Invalid::new(
                "kind",
                "only the jury knows what a text problem asks, so its tests cannot be generated",
            )
        } else if self.variant.is_some() && self.kind != ProblemKind::Solve {
            Invalid::new("variant", "only a puzzle that is to be solved can be a variant")
        } else if self.kind == ProblemKind::Euler && self.shape != Shape::CLASSIC {
            Invalid::new("side", "the Euler sum is defined for 9x9 puzzles alone")
        } else if self.shape.side() > max_side {
            Invalid::past_limit("side", max_side)
        } else if self.count > MAX_GENERATED_TESTS {
            Invalid::past_limit("count", MAX_GENERATED_TESTS)
        } else if self.count == 0 {
            Invalid::missing("count")
        } else {
            return Ok(());
        })
    }

    fn make(self, seed: u64) -> std::result::Result<Vec<TestUpload>, Invalid> {
        let Self { kind, shape, difficulty, variant, count } = self;
        let test = |input| TestUpload { input, ..TestUpload::default() };
        if kind != ProblemKind::Solve {
            let mut tests: Vec<_> =
                generate_tests(kind, shape, difficulty, count, seed).into_iter().map(test).collect();
            tests.iter_mut().take(1).for_each(|first| first.visibility = Some(TestVisibility::Sample));
            return Ok(tests);
        }
        let mut generator = Generator::new(seed);
        let puzzle = |_| {
            let Some(variant) = variant else {
                return Ok(test(write_board(&generator.puzzle(shape, difficulty), Layout::Grid)));
            };
            let made = generator
                .variant(variant, shape, difficulty)
                .map_err(|cause| Invalid::new("variant", cause))?;
            Ok(test(write_fpuzzles(&made.into())))
        };
        (0..count).take_while(|_| !caller_has_gone()).map(puzzle).collect()
    }
}

impl Judge {
    pub async fn generate_tests(&self, caller: &Caller, recipe: TestRecipe) -> Result<Vec<TestUpload>> {
        caller.require_admin()?;
        recipe.check()?;
        let seed = u64::from_le_bytes(random_bytes()?);
        Ok(self.pools.jury_work.run(move || recipe.make(seed)).await??)
    }
}
