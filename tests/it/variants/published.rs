//! Puzzles whose setters keep rules in words and drawings.

use serde_json::{Value, json};
use v1::{ProblemKind, Verdict};

use super::file;
use crate::support::{binary::run, *};

/// These givens have two solutions as a classic puzzle.
const GIVENS: &str = ".2.4.4.221434321";
const SETTERS: &str = "1234341221434321";
const OTHER: &str = "3214143221434321";
const WORDS: &str = "Values rise along the grey line.";

fn with(mut json: Value, more: Value) -> Value {
    json.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json
}

fn rows_of_cells(givens: &str, columns: usize) -> Value {
    let cell = |symbol: char| if symbol == '.' { json!({}) } else { json!({ "value": symbol }) };
    givens.chars().map(cell).collect::<Vec<_>>().chunks(columns).collect()
}

/// The boxes of a 4x4 grid whose first row and column have the number `first`.
fn boxes(first: usize) -> Value {
    let cells = |nth: usize| {
        (0..4).map(move |cell| json!([first + nth / 2 * 2 + cell / 2, first + nth % 2 * 2 + cell % 2]))
    };
    (0..4).map(|nth| Value::from_iter(cells(nth))).collect()
}

fn sudokupad(givens: &str, solution: &str, more: Value) -> Value {
    let file = json!({
        "cells": rows_of_cells(givens, 4),
        "regions": boxes(0),
        "lines": [{ "wayPoints": [[0.5, 0.5], [0.5, 1.5]], "color": "#aaaaaa", "thickness": 9 }],
        "metadata": { "title": "Rise", "author": "A. Setter", "rules": WORDS, "solution": solution, "msgcorrect": "A secret" },
    });
    with(file, more)
}

fn sudokumaker(values: &str, elements: &[Value], more: Value) -> Value {
    let cell = |(value, given): (char, char)| json!({ "value": value.to_digit(10), "given": given != '.' });
    let regions = json!({ "type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3] });
    let puzzle = json!({
        "type": "sudoku",
        "size": 4,
        "cells": Value::from_iter(values.chars().zip(GIVENS.chars()).map(cell)),
        "constraints": ([&[regions], elements].concat()),
    });
    json!({ "formatVersion": "1.5.0", "puzzle": with(puzzle, more) })
}

fn packed(start: &str, text: &str) -> String {
    format!("{start}{}", lz_str::compress_to_base64(text))
}

/// The same puzzle in each format, and in each of their ways to hold a solution.
fn in_every_format() -> Vec<String> {
    let pad = sudokupad(GIVENS, SETTERS, json!({})).to_string();
    let short = format!(
        "{{ce:[[,{{v:2}},,{{v:4}}],[,{{v:4}},,{{v:2}}],[{{v:2}},{{v:1}},{{v:4}},{{v:3}}],[{{v:4}},{{v:3}},{{v:2}},{{v:1}}]],\
         re:{},l:[{{wp:[[0.5,0.5],[0.5,1.5]],c:999999,th:9}}],ca:[{{v:'rules: It\\'s a line, t:f}}'}},{{v:'solution: {SETTERS}'}}]}}",
        boxes(0)
    );
    let line = json!({ "type": 2000, "lines": [[{ "x": 0.5, "y": 0.5 }, { "x": 1.5, "y": 0.5 }]] });
    let maker = sudokumaker(SETTERS, &[line], json!({ "comment": WORDS })).to_string();
    let grey_line = json!([{ "lines": [["R1C1", "R1C2"]], "outlineC": "#aaaaaa", "width": 0.3 }]);
    let in_cage = json!([{ "cells": ["R1C1"], "value": format!("solution: {SETTERS}") }]);
    let in_border = json!({
        "cells": rows_of_cells(&format!("7....{}", [".", &GIVENS[..4], ".", &GIVENS[4..8], ".", &GIVENS[8..12], ".", &GIVENS[12..]].concat()), 5),
        "regions": boxes(1),
        "metadata": { "solution": "......1234.3412.2143.4321" },
    });
    vec![
        packed("https://sudokupad.app/scl", &pad),
        packed("https://app.crackingthecryptic.com/sudoku/ctc", &short),
        pad,
        in_border.to_string(),
        format!(
            "https://sudokumaker.app/?puzzle={}",
            lz_str::compress_to_encoded_uri_component(maker.as_str())
        ),
        maker,
        file(GIVENS, &json!({ "ruleset": WORDS, "solution": SETTERS })),
        file(GIVENS, &json!({ "line": grey_line, "cage": in_cage })),
    ]
}

/// Returns the reason and the message of each answer's grade.
fn grades(puzzle: &impl ToString, answers: &[&str], flags: &str) -> Vec<String> {
    let record = |answer| json!({ "puzzle": puzzle.to_string(), "answer": answer }).to_string();
    let records: Vec<_> = answers.iter().map(record).collect();
    let all =
        run(&format!("grade --puzzle puzzle --answer answer --json {flags}"), records.join("\n")).json();
    let describe = |grade: &Value| {
        format!("{} {}", grade["reason"].as_str().unwrap(), grade["message"].as_str().unwrap())
    };
    all.as_array().unwrap().iter().map(|grade| describe(grade).trim().to_owned()).collect()
}

const NOT_THE_SOLUTION: &str = "broken-rule the board is not the setter's solution";

#[test]
fn only_the_setters_solution_is_right_in_every_format_and_command() {
    let desk = binary::Desk::new();
    desk.write("right", SETTERS);
    desk.write("other", OTHER);
    for puzzle in in_every_format() {
        let solved = run("solve", &puzzle);
        assert!(solved.errors.contains("the judge has proved nothing"), "{puzzle}: {solved:?}");
        assert_eq!(solved.ok().trim(), SETTERS);
        assert_eq!(grades(&puzzle, &[SETTERS, OTHER], ""), ["solved", NOT_THE_SOLUTION], "{puzzle}");
        assert_eq!(grades(&puzzle, &[OTHER], "--rules-only"), ["solved"]);
        desk.write("puzzle", &puzzle);
        desk.write("empty", "");
        desk.run("adapter testlib --kind solve puzzle right empty").ok();
        desk.run("adapter testlib --kind solve puzzle other empty").fails(1, "not the setter's solution");
    }
}

#[tokio::test]
async fn a_test_is_judged_by_a_solution_that_is_never_served() {
    let judge = Judge::playing(contest()).await;
    let puzzles = in_every_format();
    for (number, puzzle) in puzzles.iter().enumerate() {
        judge
            .admin
            .add_problem(problem(&format!("P{number}"), ProblemKind::Solve), vec![test(puzzle)])
            .await
            .unwrap();
    }
    let judge = judge.restart().await;
    let ann = judge.by("ann");
    for id in (0..puzzles.len()).map(|number| format!("P{number}")) {
        let wrong = ann.submit(submission(&id, &[OTHER])).await.unwrap();
        assert_eq!(wrong.verdict(), Verdict::WrongAnswer);
        assert!(wrong.results[0].violations.is_empty() && wrong.results[0].conflicts.is_empty());
        assert_eq!(ann.verdict(&id, &[&format!(".{}", &OTHER[1..])]).await, Verdict::Incomplete);
        assert_eq!(ann.verdict(&id, &[SETTERS]).await, Verdict::Accepted);
        let served = &ann.tests(&id).await.unwrap()[0].input;
        assert!(
            !served.contains("3412") && !served.contains("secret") && !served.contains("solution"),
            "{served}"
        );

        // What the jury reads back is the same test.
        let own = judge.admin.tests(&id).await.unwrap();
        judge.admin.replace_tests(&id, own.clone()).await;
        assert_eq!(judge.admin.tests(&id).await.unwrap(), own);
        assert_eq!(judge.by("bob").verdict(&id, &[OTHER]).await, Verdict::WrongAnswer);
    }
}

#[tokio::test]
async fn without_a_solution_the_known_rules_must_be_enough() {
    let open = file(GIVENS, &json!({ "ruleset": WORDS }));
    run("solve", &open).fails(2, "its known rules leave several solutions");
    assert_eq!(run("solve --rules-only", &open).ok().trim(), "many");
    assert!(grades(&open, &[SETTERS], "")[0].starts_with("bad-puzzle"));
    let settled = file(&format!("1{}", &GIVENS[1..]), &json!({ "ruleset": WORDS }));
    let solved = run("solve", &settled);
    assert_eq!((solved.errors.as_str(), solved.output.trim()), ("", SETTERS));

    let judge = Judge::playing(contest()).await;
    let upload = |id: &str, test| judge.admin.add_problem(problem(id, ProblemKind::Solve), vec![test]);
    assert!(upload("K", test(&open)).await.unwrap_err().message().contains("--rules-only"));
    upload("L", v1::Test { answer: SETTERS.into(), ..test(&open) }).await.unwrap();
    let read_options = Some(v1::ReadOptions { rules_only: true, ..Default::default() });
    upload("M", v1::Test { read_options, ..test(&open) }).await.unwrap();
    assert_eq!(judge.by("ann").verdict("L", &[OTHER]).await, Verdict::WrongAnswer);
    assert_eq!(judge.by("ann").verdict("M", &[OTHER]).await, Verdict::Accepted);
}

#[test]
fn an_inferred_rule_gives_way_to_the_solution_and_a_stated_one_does_not() {
    let cage = |column: u32, sum: u32| json!({ "cells": [[0, column], [0, column + 1]], "value": sum });
    let honest = sudokupad(GIVENS, SETTERS, json!({ "cages": [cage(0, 3), cage(2, 7)] }));
    assert_eq!(grades(&honest, &[OTHER], ""), ["broken-rule the cage at r1c1 sums to 5, not 3"]);
    // Naming the honest cage would tell which one lies.
    let with_liar = sudokupad(GIVENS, SETTERS, json!({ "cages": [cage(0, 3), cage(2, 12)] }));
    assert_eq!(grades(&with_liar, &[SETTERS, OTHER], ""), ["solved", NOT_THE_SOLUTION]);

    let unsolved = sudokupad(GIVENS, "", json!({ "cages": [cage(0, 3), cage(2, 12)] }));
    run("solve", unsolved.to_string()).fails(2, "its words or drawings may change");

    let cage = json!([{ "cells": ["R1C1", "R1C2"], "value": "5" }]);
    let stated = file(GIVENS, &json!({ "ruleset": WORDS, "solution": SETTERS, "killercage": cage }));
    run("solve", stated).fails(2, "own `solution` does not solve it: the cage at r1c1 sums to 3");
    run("solve", sudokupad(GIVENS, "2134341221434321", json!({})).to_string())
        .fails(2, "the given at row 1, column 2");
}

#[test]
fn a_solution_may_have_other_digits_no_boxes_repeats_or_gaps() {
    let blank = ".".repeat(16);
    for (solution, right, wrong) in [
        ("0123230110323210", "0123230110323210", "1023231001323201"),
        ("ABCDCDABBADCDCBA", "ABCDCDABBADCDCBA", "BACDCDBAABDCDCAB"),
        ("1234234134124123", "1234234134124123", SETTERS),
        ("1122334411223344", "1122334411223344", SETTERS),
        ("123.3.1221.3.321", "123.3.1221.3.321", SETTERS),
        ("?234341221434321", "3234341221434321", OTHER),
    ] {
        let puzzle = sudokupad(&blank, solution, json!({}));
        assert_eq!(grades(&puzzle, &[right, wrong], ""), ["solved", NOT_THE_SOLUTION], "{solution}");
        let served = run("convert --to fpuzzles", puzzle.to_string()).ok();
        assert_eq!(run("convert --to fpuzzles", &served).ok(), served);
    }
}

#[test]
fn sudokumakers_elements_are_rules_unless_they_are_off_or_invisible() {
    let odd = |more: Value| with(json!({ "type": 101, "cells": [0] }), more);
    let cage = json!({ "type": 301, "cages": [{ "cells": [0, 1], "value": 3 }] });
    let dot = json!({ "type": 200, "clues": [{ "edge": 4, "value": 2 }, { "edge": 1, "value": 1 }] });
    let little_killer = json!({ "type": 500, "clues": [{ "outerCell": 2, "diagonal": 1, "value": 1 }] });
    let quadruple = json!({ "type": 303, "clues": [{ "corner": 7, "digits": [3, 4] }] });
    for element in [cage, little_killer] {
        assert_eq!(run("solve", sudokumaker(GIVENS, &[element], json!({})).to_string()).ok().trim(), SETTERS);
    }
    let text = run(
        "convert --to text",
        sudokumaker(GIVENS, &[dot, quadruple, odd(json!({}))], json!({})).to_string(),
    )
    .ok();
    for line in ["- r1c1 r2c1: 2", "- r1c1 r1c2: 1", "- r1c2 r1c3 r2c2 r2c3: 3 4", "Odd cells", ". 2 . 4"] {
        assert!(text.contains(line), "{line} in {text}");
    }
    for hidden in [json!({ "disabled": true }), json!({ "style": { "color": "#00000000" } })] {
        let puzzle = sudokumaker(SETTERS, &[odd(hidden)], json!({ "comment": WORDS }));
        assert!(!run("convert --to fpuzzles", puzzle.to_string()).ok().contains("odd"));
    }
}

#[test]
fn what_the_judge_cannot_hold_is_refused_by_name() {
    let pad = |more: Value| sudokupad(GIVENS, SETTERS, more);
    let dot = json!({ "center": [1, 1], "width": 1, "height": 1, "backgroundColor": "red" });
    for (puzzle, cause) in [
        (pad(json!({ "foglight": [] })), "has fog"),
        (sudokumaker(SETTERS, &[json!({ "type": 4000 })], json!({})), "has fog"),
        (sudokumaker(SETTERS, &[json!({ "type": 77 })], json!({})), "type 77 is not known"),
        (json!({ "cells": rows_of_cells(&".".repeat(24), 6) }), "the grid is 4x6, and not one square"),
        (sudokupad(&".".repeat(16), "1239391221939321", json!({})), "has the digits 1 2 3 9"),
        (sudokupad(&".".repeat(16), "123.34122143432?", json!({})), "takes only one kind"),
        (sudokupad(GIVENS, &SETTERS[1..], json!({})), "`solution` has 15 cells"),
        (pad(json!({ "overlays": vec![dot; 4_001] })), "past the limit of 4000 shapes"),
        (pad(json!({ "overlays": [{ "center": [1, 1], "text": "a\n".repeat(10_001) }] })), "past the limit"),
        (pad(json!({ "overlays": [{ "center": [1, 900], "text": "a" }] })), "further from the grid"),
        (
            pad(json!({ "lines": [{ "d": "M0 0A1e300 1e300 0 1 1 9 9", "color": "red" }] })),
            "a number past the limit",
        ),
    ] {
        run("solve", puzzle.to_string()).fails(2, cause);
    }
}

#[test]
fn a_picture_has_the_setters_shapes_and_words_and_none_of_their_markup() {
    let markup = "</text><script>alert(1)</script>";
    let shapes = json!({
        "overlays": [
            { "center": [1, 1], "width": 0.5, "height": 0.5, "rounded": true, "backgroundColor": "#ff000080", "text": markup },
            { "center": [2, 2], "width": 1, "height": 1, "backgroundColor": "url(https://example.org/x)", "onload": "alert(1)" },
            { "center": [3, 3], "text": "an invisible hint", "color": "#0000" },
        ],
        "lines": [{ "d2": "M0 0Q64 0 64 64", "color": "\" onload=\"alert(1)", "fill": "blue" }],
        "metadata": { "title": markup, "author": "A. Setter", "rules": WORDS, "solution": SETTERS, "bgimage": "https://example.org/x" },
    });
    let svg = run("convert --to svg", sudokupad(GIVENS, SETTERS, shapes).to_string()).ok();
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        picture
            .descendants()
            .all(|node| ["", "svg", "path", "rect", "text"].contains(&node.tag_name().name()))
    );
    let texts: Vec<_> =
        picture.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect();
    assert!([markup, "by A. Setter", WORDS].iter().all(|words| texts.contains(words)), "{texts:?}");
    assert!(
        svg.contains(r##"rx="16" fill="#ff000080""##) && svg.contains(r##"L64 64" fill="#0000ff""##),
        "{svg}"
    );
    assert!(!["onload", "example.org", "invisible"].iter().any(|word| svg.contains(word)), "{svg}");
}

#[test]
fn a_record_with_rules_beside_its_board_is_no_classic() {
    let cages = json!([{ "cells": [[0, 0], [0, 1]], "sum": 3 }]);
    let record = json!({ "puzzle": GIVENS, "cages": cages, "answer": OTHER });
    let table = format!("puzzle,cages,answer\n{GIVENS},r1c1+r1c2=3,{OTHER}\n");
    let nested = json!({ "task": { "puzzle": GIVENS, "cages": cages }, "answer": OTHER });
    for (text, column) in [
        (record.to_string(), "puzzle"),
        (table, "puzzle"),
        (nested.to_string(), "task.puzzle"),
        (nested.to_string(), "task"),
    ] {
        run(&format!("solve --column {column}"), &text).fails(2, "`cages` holds rules");
        assert_eq!(run(&format!("solve --rules-only --column {column}"), &text).ok().trim(), "many");
        let graded = run(&format!("grade --puzzle {column} --answer answer"), &text).ok();
        assert!(graded.starts_with("bad-puzzle"), "{graded}");
    }
    let settled = json!({ "puzzle": format!("1{}", &GIVENS[1..]), "cages": cages });
    assert_eq!(run("solve", settled.to_string()).ok().trim(), SETTERS);
    assert_eq!(
        run("solve", json!({ "puzzle": GIVENS, "cages": [], "variant": "classic" }).to_string()).ok().trim(),
        "many"
    );
}

#[test]
fn a_record_may_hold_a_packed_puzzle_beside_its_board() {
    let link = packed("scl", &sudokupad(GIVENS, SETTERS, json!({})).to_string());
    let record = json!({ "initial_board": format!("1{}", &GIVENS[1..]), "rows": 4, "encoded_puzzle": link });
    for flags in ["", "--column initial_board", "--column encoded_puzzle"] {
        assert_eq!(run(&format!("solve {flags}"), format!("{record:#}")).ok().trim(), SETTERS, "{flags}");
    }
}

#[tokio::test]
async fn an_inferred_rule_gives_way_to_the_jurys_answer() {
    let lying = sudokupad(GIVENS, "", json!({ "cages": [{ "cells": [[0, 0], [0, 1]], "value": 5 }] }));
    let judge = Judge::playing(contest()).await;
    let tests = vec![v1::Test { answer: SETTERS.into(), ..test(&lying.to_string()) }];
    judge.admin.add_problem(problem("L", ProblemKind::Solve), tests).await.unwrap();
    assert_eq!(judge.by("ann").verdict("L", &[OTHER]).await, Verdict::WrongAnswer);
    assert_eq!(judge.by("ann").verdict("L", &[SETTERS]).await, Verdict::Accepted);
}

#[test]
fn the_regions_tell_the_square_from_a_border_or_from_cells_that_are_not_judged() {
    let rows: String = (0..4).map(|row| format!("0{}0", &SETTERS[4 * row..][..4])).collect();
    let border = json!({ "cells": rows_of_cells(&".".repeat(36), 6), "regions": boxes(1) });
    let bordered = sudokupad(GIVENS, &format!("000000{rows}000000"), border);
    assert_eq!(grades(&bordered, &[SETTERS, OTHER], ""), ["solved", NOT_THE_SOLUTION]);
    let corner = sudokupad(&".".repeat(16), "123?341?214?????", json!({}));
    assert_eq!(grades(&corner, &[SETTERS, OTHER], ""), ["solved", NOT_THE_SOLUTION]);
}

#[test]
fn a_rule_in_the_metadata_is_judged_and_hidden_text_is_not_served() {
    let antiking = file(GIVENS, &json!({ "metadata": { "antiking": true } }));
    assert_eq!(run("solve", antiking).ok().trim(), "none");
    let label = format!("solution: {SETTERS}");
    for puzzle in [
        sudokupad(GIVENS, "", json!({ "cages": [{ "cells": [[0, 0]], "value": label }] })).to_string(),
        sudokupad(
            GIVENS,
            SETTERS,
            json!({ "overlays": [{ "center": [1, 1], "text": SETTERS, "opacity": 0 }] }),
        )
        .to_string(),
        file(GIVENS, &json!({ "killercage": [{ "cells": ["R1C1"], "value": label }] })),
    ] {
        assert!(!run("convert --to fpuzzles", puzzle).ok().contains(SETTERS));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_corrected_solution_reaches_the_judge_and_rules_only_is_kept() {
    let judge = Judge::start().await;
    let desk = judge.desk();
    let write = |solution: &str, words: &str| {
        let metadata = json!({ "metadata": { "rules": words, "solution": solution } });
        desk.write("c/A/1.in", sudokupad(GIVENS, "", metadata).to_string());
    };
    desk.write(
        "c/contest.toml",
        "id = 'c'\nstart = '+1h'\nend = '+2h'\n[[problem]]\nid = 'A'\nkind = 'solve'\n",
    );
    write(SETTERS, WORDS);
    desk.run("contest import c").ok();
    assert!(format!("{:?}", desk.run("contest import c --update")).contains("Nothing of c differs"));
    write(OTHER, WORDS);
    assert!(format!("{:?}", desk.run("contest import c --update")).contains("with another solution"));
    assert!(judge.admin.tests("A").await.unwrap()[0].answer.starts_with('3'));

    write(SETTERS, "Values rise.");
    assert!(
        desk.run("problem replace-tests c A c/A/1.in").errors.contains("the earlier solution stays right")
    );
    desk.run("problem replace-tests c A c/A/1.in --rules-only").ok();
    assert!(
        desk.run("problem replace-tests c A c/A/1.in")
            .errors
            .contains("Kept from the current tests: --rules-only")
    );
}
