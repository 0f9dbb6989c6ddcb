//! Rating puzzles, and generating a data set of rated ones.

use std::collections::HashSet;

use serde_json::{Value, json};
use tonic::Code;

use crate::{
    corpus,
    support::{binary::run, *},
};

fn ratings(puzzles: &str) -> Vec<f64> {
    run("rate", puzzles).ok().lines().map(|line| line.split('\t').next().unwrap().parse().unwrap()).collect()
}

fn records(flags: &str) -> Vec<Value> {
    let printed = run(&format!("generate --seed 1 --to jsonl {flags}"), "").ok();
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[tokio::test]
async fn the_command_and_the_call_agree_and_rate_only_classics_with_one_solution() {
    let text = [&full_with(&[(0, '.')]), &wrong(), &".".repeat(81), FULL].join("\n");
    assert_eq!(run("rate", &text).ok(), "0.5\tbox-single\teasy\nnone\nmany\n0.0\tbox-single\teasy\n");

    let judge = Judge::start().await;
    let call =
        async |text: String| judge.admin.checker().rate(v1::RateRequest { text, ..Default::default() }).await;
    let hard = run("generate --seed 2 --difficulty hard", "").ok();
    let results = call(hard.clone() + &wrong()).await.unwrap().into_inner().results;
    assert_eq!((results[0].rating, results[0].difficulty()), (ratings(&hard)[0], v1::Difficulty::Hard));
    assert_eq!(run("rate --json", &hard).json()[0]["rating"], json!(results[0].rating));
    assert_eq!(results[1], v1::RateResult { count: v1::SolutionCount::None.into(), ..Default::default() });

    let killer = run("generate --seed 1 --size 4 --variant killer", "").ok();
    run("rate", &killer).fails(2, "is a variant");
    refused(call(killer).await, Code::InvalidArgument, "is a variant");
    refused(call(format!("{FULL}\n").repeat(1_001)).await, Code::InvalidArgument, "1000 puzzles");
}

#[test]
fn a_disguise_keeps_the_hardest_step_and_nearly_the_rating() {
    let puzzles = run("generate --seed 3 --difficulty hard -n 10", "").ok();
    let turned = |line: &str| -> String {
        let relabel = |cell: u8| if cell == b'.' { '.' } else { char::from(b'1' + (cell - b'0') % 9) };
        (0..81).map(|cell| relabel(line.as_bytes()[(8 - cell % 9) * 9 + cell / 9])).chain(['\n']).collect()
    };
    let disguised: String = puzzles.lines().map(turned).collect();
    for (own, other) in ratings(&puzzles).into_iter().zip(ratings(&disguised)) {
        assert!((own / other - 1.0).abs() < 0.15, "{own} and {other}");
    }
    let steps = |text: &str| {
        run("rate", text)
            .ok()
            .lines()
            .map(|line| line.split('\t').nth(1).unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(steps(&puzzles), steps(&disguised));
    assert!(steps(&puzzles).iter().collect::<HashSet<_>>().len() > 2);
}

#[test]
fn a_generated_data_set_is_graded_and_grouped_as_it_was_asked_for() {
    let mut table = "p,a\n".to_owned();
    for (size, level) in [(6, "hard"), (9, "hard"), (9, "medium"), (12, "easy")] {
        for record in records(&format!("--size {size} --difficulty {level} -n 2")) {
            let [puzzle, solution, rules] =
                ["puzzle", "solution", "rules"].map(|key| record[key].as_str().unwrap());
            assert_eq!(
                (&record["difficulty"], &record["rating"]),
                (&json!(level), &json!(ratings(puzzle)[0]))
            );
            assert!(rules.starts_with(&format!("Fill the {size}x{size} grid")), "{rules}");
            table += &format!("{puzzle},{solution}\n");
        }
    }
    let tall = &records("--box 3x2")[0];
    assert!(run("grade --puzzle puzzle --answer solution", tall.to_string()).ok().starts_with("accepted"));
    let killer = &records("--size 6 --variant killer")[0];
    assert!(killer["rating"].is_null() && killer["rules"].as_str().unwrap().contains("Cages"));
    let groups = |text: String, flags: &str| {
        let printed = run(&format!("grade {flags} --by difficulty --format csv"), text).ok();
        printed
            .lines()
            .skip(1)
            .map(|line| line.split(',').take(3).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
    };
    assert_eq!(groups(table, "--puzzle p --answer a"), ["easy 2 2", "medium 2 2", "hard 4 4"]);
    let variant = json!({"p": killer["puzzle"], "a": killer["solution"]});
    assert_eq!(groups(variant.to_string(), "--puzzle p --answer a"), ["unrated 1 1"]);
    assert_eq!(
        groups(format!("Difficulty,p,a\nevil,{EASY},{FULL}\n"), "--puzzle p --answer a"),
        ["evil 1 1"]
    );
}

#[test]
fn no_solution_is_in_a_data_set_twice() {
    let all = records("--size 4 --difficulty easy -n 150");
    for key in ["id", "solution"] {
        assert_eq!(all.iter().map(|record| record[key].as_str().unwrap()).collect::<HashSet<_>>().len(), 150);
    }
}

/// Equal values share the mean of their ranks.
fn ranks(values: &[f64]) -> Vec<f64> {
    let count =
        |is_counted: &dyn Fn(f64) -> bool| values.iter().filter(|&&other| is_counted(other)).count() as f64;
    values.iter().map(|&own| (count(&|other| other < own) - count(&|other| other > own)) / 2.0).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn the_rating_follows_peoples_times_on_the_half_that_it_was_not_fitted_to() {
    let file = std::fs::read_to_string(corpus::path("difficulty.csv")).unwrap();
    let rows: Vec<Vec<&str>> =
        file.lines().skip(2).step_by(2).map(|line| line.split(',').collect()).collect();
    let ours = ranks(&ratings(&rows.iter().map(|row| format!("{}\n", row[1])).collect::<String>()));
    let theirs = ranks(&rows.iter().map(|row| row[2].parse().unwrap()).collect::<Vec<_>>());
    let product = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    let correlation = product(&ours, &theirs) / (product(&ours, &ours) * product(&theirs, &theirs)).sqrt();
    assert!(ours.len() == 172 && correlation >= 0.80, "{correlation}");
}
