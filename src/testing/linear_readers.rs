//! Checks that the readers of boards, variants and answers take linear time.

use super::growth::{Pattern, assert_linear};
use crate::{
    contest::{
        Content, MarkedLines, ParsedInput, ProblemKind, TestUpload, check_output, parse_input,
        read_form_entry, split_answers,
    },
    format::{
        ReadOptions, Style, Symbols, markdown::without_comments, path, published::Documents, read_all,
        read_last, read_puzzle, read_single, screen,
    },
    sudoku::Shape,
};

const SMALL: &str = "1234341241232341";
const PUZZLE: &str = "..3.5.1..5..1...8..9..4...6.4.2..7....5.9.3....8..6.1.7...3..9..6...8..2..2.7.5..";

#[rustfmt::skip]
const SCRAPS: [&str; 50] = [
    " ", " ", "\t", "\n", "\n", "\r", ",", ",", ";", "|", ":", "=", "\"", "'", "[", "]", "(", ")", "{", "}", "<", ">",
    "#", "/", "\\", "-", ".", "*", "0", "1", "12", "x", "a", "é", "Row", "Row 1: ", "Grid 1", "null", "\\n", "```",
    "np.array(", "1 2 3 4", "1,2,3,4", "1234", "[1,2,3,4]", "\"a\":", "{\"a\":", "4.3E+78", SMALL, PUZZLE,
];
/// Each frame leads the reader into a different layout.
const FRAMES: [&str; 14] = [
    "§",
    "§",
    "§",
    "§§",
    "§\n1234\n3412\n4123\n2341\n",
    "1234\n3412\n§",
    "§1234341241232341§",
    "[§]",
    "[\"1234341241232341\"]§",
    "{\"a\":\"§\",\"grid\":\"§\"}",
    "id,§\n1,1234341241232341\n§",
    "id,puzzle\n1,\"§\"\n",
    "<opensudoku>§</opensudoku>",
    "[Puzzle]\n§",
];

/// Texts that are too intricate to be found by chance, each with a loop that could start over for every unit.
fn hard_patterns() -> Vec<Pattern> {
    let board_in_json = format!("{{\"a\":{{\"b\":\"{SMALL}\"}}}}");
    vec![
        Pattern::new("§", &["Row: "]),
        Pattern::new("§", &["x=\""]),
        Pattern::new("1234\n§", &["Row: "]),
        Pattern::new("§", &["(np.array())x"]),
        Pattern::new("§", &[&format!("a = [\"{SMALL}\"] ")]),
        Pattern::new("§", &["(\"a\") [1 2 3 4 3 4 1 2 4 1 2 3 2 3 4 1] b "]),
        Pattern::new("1§\n2§\n3§\n4§\n", &["\t"; 4]),
        Pattern::new("§1\n§2\n§3\n§4\n", &["\t"; 4]),
        Pattern::new("§1  |  2|\n§   | 1 |\n", &[" "; 2]),
        Pattern::new(&format!("é {SMALL} §"), &["12341234123412@ "]),
        Pattern::new(&format!("§{SMALL} name §"), &["          ", &format!("{PUZZLE} ")]),
        Pattern::new(&format!("{board_in_json}{{\"a\":§1§}}"), &["{\"\":", "}   "]),
        Pattern::new(&format!("{{\"a\":[{{\"§\":\"{SMALL}\"}}§]}}"), &["b", ",{}"]),
        Pattern::new("§,solution\n§", &["name.", &format!("1,{SMALL}\n")]),
        Pattern::new("<opensudoku><!--§-->", &[&format!("{:39}\n", "")]),
        Pattern::new("§", &["1234 3412 4123 2341\n\n"]),
    ]
}

fn small_shape() -> Shape {
    Shape::for_side(4).unwrap()
}

fn small_input() -> ParsedInput {
    parse_input(ProblemKind::Solve, SMALL, &ReadOptions::default()).unwrap()
}

#[test]
#[ignore = "needs valgrind"]
fn puzzles_are_read_in_linear_time() {
    let patterns = [hard_patterns(), Pattern::random(4 * FRAMES.len(), &FRAMES, &SCRAPS)].concat();
    assert_linear(&patterns, |text| read_all(text.as_bytes(), &ReadOptions::default()));
}

#[test]
#[ignore = "needs valgrind"]
fn answers_are_read_in_linear_time() {
    let options = ReadOptions::answer_to(small_shape(), Symbols::FromOne);
    let tests = vec![small_input(); 3];
    let mut patterns = Pattern::random(FRAMES.len(), &FRAMES, &SCRAPS);
    patterns.extend(["Row: ", "x=\"", "(np.array())x"].map(|unit| Pattern::new("§", &[unit])));
    assert_linear(&patterns, |text| {
        (
            read_single(text.as_bytes(), &options).is_ok(),
            split_answers(ProblemKind::Solve, &tests, text.as_bytes()),
        )
    });
}

#[test]
#[ignore = "needs valgrind"]
fn prose_and_styles_are_read_in_linear_time() {
    let scraps = [&SCRAPS[..], &["\\color{", "<td>", "(1,2)", "строка", "np.int64("]].concat();
    let options = ReadOptions::answer_to(small_shape(), Symbols::FromOne);
    let frames = ["§", "§\n1234\n3412\n4123\n2341\n", "1234§3412§4123§2341"];
    assert_linear(&Pattern::random(12, &frames, &scraps), |text| {
        (read_last(text, &options).is_ok(), Style::of(text, &ReadOptions::default()).is_some())
    });
}

#[test]
#[ignore = "needs valgrind"]
fn keys_words_and_sums_are_read_in_linear_time() {
    let with_key = ParsedInput { marked_lines: "R1,C2".parse().unwrap(), ..small_input() };
    let input =
        "123456789456789123789123456231564897564897231897231564312645978645978312978312645".to_owned();
    let board = TestUpload { input, ..TestUpload::default() };
    let words = TestUpload { answer: Some("a b".to_owned()), ..board.clone() };
    assert_linear(&Pattern::random(12, &["§", "1234§3412"], &SCRAPS), |text| {
        let content = Content::Text(text.to_owned());
        let tests = [(ProblemKind::Valid, &board), (ProblemKind::Euler, &board), (ProblemKind::Text, &words)];
        let checks = tests.map(|(kind, test)| check_output(kind, test, &content).unwrap());
        (
            checks,
            read_form_entry(ProblemKind::Solve, Some(&with_key), text.into(), None),
            text.parse::<MarkedLines>(),
        )
    });
}

#[test]
#[ignore = "needs valgrind"]
fn json_paths_are_followed_in_linear_time() {
    let items =
        ["1,", "null,", "{},", "[],", "[[1]],", "{\"text\":1},", "{\"\":{}},", "{\"type\":\"thinking\"},"];
    let mut patterns = Pattern::random(12, &["{\"a\":[§1]}", "[{\"a\":[§1]},§1]"], &items);
    patterns.extend(
        [["{\"\":", "}   "], ["{\"a\":", "}    "], ["[", "]"]]
            .map(|units| Pattern::new("{\"a\":§1§}", &units)),
    );
    assert_linear(&patterns, |text| {
        ["a.text", "a.*.text", "*.*", "a.-1"].map(|path| path::select_in(text, path).is_some())
    });
}

#[test]
#[ignore = "needs valgrind"]
fn variants_are_read_in_linear_time() {
    let start = format!("{{\"size\":4,\"grid\":[{}]", ["[{},{},{},{}]"; 4].join(","));
    let file = format!("{start}}}");
    let link = format!("f-puzzles.com/?load={}", lz_str::compress_to_base64(&file));
    let scraps = [
        "\n", " ", ",", "[", "\"", "{", "N4", "N4Ig", "load=", "/fpuz", "%2B", "A", "\"grid\"", ":[[{",
        &file, &link,
    ];
    let mut patterns =
        Pattern::random(16, &["§", &format!("§{file}§"), "load=N4Ig§", &format!("{link}\n§")], &scraps);
    for (key, item) in [
        ("killercage", r#"{"cells":["R1C1"]},"#),
        ("arrow", r#"{"cells":["R1C1"],"lines":[["R1C1","R1C2"]]},"#),
        ("line", r#"{"fromConstraint":1,"lines":[]},"#),
    ] {
        patterns
            .push(Pattern::new(&format!("{start},\"{key}\":[§{}]}}", item.trim_end_matches(',')), &[item]));
    }
    let cells = ["[{},{},{},{}]"; 4].join(",");
    for (start, item, end) in [
        (format!(r#"{{"cells":[{cells}],"cages":[{{"cells":["#), "[0,0],", "[0,1]]}]}"),
        (format!(r#"{{"cells":[{cells}],"cages":["#), r#"{"value":"rules: a"},"#, "{}]}"),
        (format!(r#"{{"cells":[{cells}],"regions":["#), "[[0,0]],", "[]]}"),
        (format!(r#"{{"cells":[{cells}],"lines":[{{"d":"M0 0"#), "a9 9 0 1 1 1 0", r#""}]}"#),
        (r#"{"formatVersion":1,"puzzle":{"constraints":["#.to_owned(), r#"{"type":13},"#, r#"{"type":0}]}}"#),
    ] {
        patterns.push(Pattern::new(&format!("{start}§{end}"), &[item]));
    }
    assert_linear(&patterns, |text| {
        (read_puzzle(text, &ReadOptions::default()), Documents::new(text, &ReadOptions::default()).count())
    });
}

#[test]
#[ignore = "needs valgrind"]
fn games_in_one_line_of_xml_are_read_in_linear_time() {
    // The games must differ, so each `?` becomes a board of its own.
    let pattern = Pattern::new("<opensudoku>§</opensudoku>", &["<game data='?'/>"]);
    assert_linear(&[pattern], |text| {
        let mut parts = text.split('?');
        let start = parts.next().unwrap().to_owned();
        let text = parts.zip(0..).fold(start, |text, (part, number)| text + &format!("{number:016b}{part}"));
        read_all(text.as_bytes(), &ReadOptions::default()).unwrap()
    });
}

#[test]
#[ignore = "needs valgrind"]
fn extras_and_comments_are_taken_out_in_linear_time() {
    let options = ReadOptions::default();
    let boards = read_all(SMALL.as_bytes(), &options).unwrap();
    let scraps = ["\n", "\n\n", " ", "a", "`", "$", "\\", "[", "]", "<!--", "-->", "[a]: #\n", "# ", "> "];
    let patterns = Pattern::random(12, &["§", &format!("§\n{SMALL}"), &format!("{SMALL} §"), "§§"], &scraps);
    assert_linear(&patterns, |text| (screen(text, &options, &boards), without_comments(text)));
}
