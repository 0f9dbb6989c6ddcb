//! Tests the reader and the writer through whole texts.

use proptest::prelude::*;

use super::*;
use crate::{
    sudoku::{Board, Shape, Transform},
    testing::seeded,
};

const PUZZLE: &str = "..3.5.1..5..1...8..9..4...6.4.2..7....5.9.3....8..6.1.7...3..9..6...8..2..2.7.5..";
const FULL: &str = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

/// Writes `board` with one row on each line, with this text for empty cells and between cells.
fn rows(board: &str, empty: &str, between: &str) -> String {
    let cell = |c: &u8| if *c == b'.' { empty.to_owned() } else { char::from(*c).to_string() };
    let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(between) + "\n";
    board.as_bytes().chunks(board.len().isqrt()).map(row).collect()
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, line)| change(index, line) + "\n").collect()
}

fn lines_of(text: &[u8], options: &ReadOptions) -> Result<Vec<String>, String> {
    let boards = read_all(text, options).map_err(|error| error.to_string())?;
    Ok(boards.iter().map(|board| write_board(board, Layout::Line)).collect())
}

#[track_caller]
fn reads(text: impl AsRef<[u8]>, boards: &[&str]) {
    let shown = String::from_utf8_lossy(text.as_ref());
    let boards = boards.iter().map(|&board| board.to_owned()).collect();
    assert_eq!(lines_of(text.as_ref(), &ReadOptions::default()), Ok(boards), "in\n{shown}");
}

#[track_caller]
fn refuses(text: impl AsRef<[u8]>, cause: &str) {
    let result = lines_of(text.as_ref(), &ReadOptions::default());
    let shown = String::from_utf8_lossy(text.as_ref());
    assert!(
        result.as_ref().is_err_and(|error| error.contains(cause)),
        "{result:?}, not `{cause}`, in\n{shown}"
    );
}

/// One board in each layout of rows.
fn grids(board: &str) -> Vec<String> {
    let drawn = write_board(&Board::literal(board), Layout::Grid) + "\n";
    let framed = |empty| each_line(&rows(board, empty, " | "), |_, line| format!("| {line} |"));
    let markdown = |header: &str| format!("{}|\n{}|\n{}", header, "|:-:".repeat(9), framed(" "));
    vec![
        rows(board, "0", ""),
        rows(board, "0", " "),
        rows(board, "-", ""),
        rows(board, "_", " "),
        rows(board, "x", " "),
        rows(board, "·", " "),
        rows(board, "0", ", "),
        rows(board, "", ","),
        rows(board, "", ";"),
        rows(board, "", "\t"),
        each_line(&rows(board, "", ","), |_, line| format!("{line},")),
        each_line(&rows(board, "0", ","), |_, line| format!(",,{line},")),
        each_line(&rows(board, "0", "\",\""), |_, line| format!("\"{line}\"")),
        each_line(&rows(board, "0", " "), |_, line| format!("{line}\n")),
        each_line(&rows(board, "0", ", "), |_, line| format!("[{line}]")),
        each_line(&rows(board, ".", " "), |row, line| format!("Row {}: {line}", row + 1)),
        each_line(&rows(board, ".", " "), |row, line| format!("{} {line}", char::from(b'A' + row as u8))),
        ",0,1,2,3,4,5,6,7,8\n".to_owned()
            + &each_line(&rows(board, "", ","), |row, line| format!("{row},{line}")),
        ",1,2,3,4,5,6,7,8,9\n".to_owned()
            + &each_line(&rows(board, "0", ","), |row, line| format!("{},{line}", row + 1)),
        "A,B,C,D,E,F,G,H,I\n".to_owned() + &rows(board, "", ","),
        "c1,c2,c3,c4,c5,c6,c7,c8,c9\n".to_owned() + &rows(board, "0", ","),
        markdown(&"|  ".repeat(9)),
        markdown("| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 "),
        each_line(&framed("."), |row, line| {
            if row == 0 { format!("{line}\n{}|", "|---".repeat(9)) } else { line.into() }
        }),
        drawn.replace('.', " "),
        drawn.replace('|', "│").replace('-', "─").replace('+', "┼"),
        format!("  1 2 3   4 5 6   7 8 9\n{drawn}"),
        drawn,
    ]
}

#[test]
fn every_layout_of_rows_reads_alone_titled_and_repeated() {
    let with_empty_row = format!("{}.........{}", &PUZZLE[..36], &PUZZLE[45..]);
    for board in [PUZZLE, FULL, &with_empty_row] {
        for grid in grids(board) {
            reads(&grid, &[board]);
            reads(grid.trim_end_matches('\n'), &[board]);
            reads(format!("Daily sudoku, 2024-03-01\n\n```text\n{grid}```\nGood luck!\n"), &[board]);
            reads(format!("Grid 01\n{grid}Grid 02\n{grid}"), &[board, board]);
            reads(format!("2\n{grid}\n{grid}"), &[board, board]);
        }
    }
}

#[test]
fn a_grid_without_its_last_row_is_an_error_in_every_layout() {
    for grid in grids(PUZZLE).iter().filter(|grid| {
        !grid.contains("| 1 | 2 | 3 |") && !grid.starts_with("|   |  ") && !grid.starts_with("|  |  ")
    }) {
        let last_row = grid.rfind('7').and_then(|at| grid[..at].rfind('\n')).unwrap();
        refuses(&grid[..last_row], "line");
        refuses(format!("{grid}\n{}", &grid[..last_row]), "line");
    }
}

#[test]
fn a_stray_blank_line_is_harmless_unless_a_row_could_be_missing() {
    for (between, stray) in [(" ", "\n"), (",", "  \n"), (",", ",,,,,,,,\n")] {
        let grid = rows(PUZZLE, "0", between);
        reads(format!("{}{stray}{}", &grid[..72], &grid[72..]), &[PUZZLE]);
        refuses(format!("{}{stray}{grid}", &grid[..144]), "row");
    }
}

/// `PUZZLE` in each layout that is not one of rows.
fn lines_arrays_and_data_sets() -> Vec<String> {
    let zeros = PUZZLE.replace('.', "0");
    let nested = |empty| format!("[[{}]]", rows(PUZZLE, empty, ", ").trim().replace('\n', "],\n ["));
    vec![
        format!("{PUZZLE} ED=7.2/1.2/1.2"),
        format!("12,{zeros},{FULL},3.4"),
        format!("da39a3ee5e6b4b0d3255bfef95601890afd80709 {PUZZLE} # by hand"),
        format!("https://example.org/play?board={zeros}"),
        format!("1000\n{zeros}"),
        format!("#1 {zeros}"),
        format!("The puzzle is {zeros}."),
        format!("**{zeros}**"),
        format!("{{'ok': True, 'puzzle': {}}}", nested("None")),
        format!("[{}]", zeros.chars().map(|cell| format!("np.int64({cell})")).collect::<Vec<_>>().join(", ")),
        format!(
            "{}\n{}",
            (0..81).map(|cell| cell.to_string()).collect::<Vec<_>>().join(","),
            rows(PUZZLE, "0", ",").trim().replace('\n', ",")
        ),
        each_line(&rows(PUZZLE, "0", " "), |_, line| format!("- {line}")),
        each_line(&rows(PUZZLE, "0", " "), |_, line| format!("> {line}")),
        "0,1,2,3,4,5,6,7,8,9\n".to_owned()
            + &each_line(&rows(PUZZLE, "0", ","), |row, line| format!("{},{line}", row + 1)),
        rows(PUZZLE, "0", " ").replace('\n', " "),
        rows(PUZZLE, ".", "").replace('\n', "/"),
        rows(PUZZLE, "", ",").trim_end().replace('\n', ","),
        format!("Input: board = {}\nOutput: true", nested("\".\"")),
        format!("grid = np.array({}, dtype=np.int8)", nested("0")),
        format!("int grid[9][9] = {};", nested("0").replace('[', "{").replace(']', "}")),
        nested("None").replace('[', "(").replace(']', ")"),
        nested("null").replace(", ", ",\n"),
        format!("['{}']", rows(PUZZLE, "0", "").trim().replace('\n', "', '")),
        format!("{{\"id\": 7, \"solution\": \"{FULL}\",\n \"puzzle\": {}}}", nested("0")),
        format!("{{\"data\": [{{\"name\": \"été\", \"grid\": \"{PUZZLE}\"}}], \"count\": 1}}"),
        format!("[\n {{\n  \"puzzle\": {:?}\n }}\n]", rows(PUZZLE, "0", " ")),
        format!("solution;puzzle;note\n{FULL};{zeros};\"a; b\"\n;;\n"),
        format!("name,cells\n\"Smith, J\",\"{}\"\n", rows(PUZZLE, "0", " ").trim()),
        format!("| id | puzzle |\n|---|---|\n| 1 | {PUZZLE} |\n"),
        format!(
            "<?xml version=\"1.0\"?><opensudoku><!-- <game data='1'/> --><game\n data=\"{zeros}\"/></opensudoku>"
        ),
        format!("[Puzzle]\n{}[State]\n{}", rows(PUZZLE, ".", ""), rows(FULL, ".", "")),
    ]
}

#[test]
fn lines_arrays_and_data_sets_read() {
    for text in lines_arrays_and_data_sets() {
        reads(text, &[PUZZLE]);
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text = format!("Судоку для начинающих\n{}", rows(PUZZLE, ".", " "));
    let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2], text: &str| {
        format!("{bom}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let wide: String = text
        .chars()
        .map(|c| if c.is_ascii_graphic() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c })
        .collect();
    for bytes in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace(' ', "\u{a0}").into_bytes(),
        utf16("\u{feff}", u16::to_le_bytes, &text),
        utf16("\u{feff}", u16::to_be_bytes, &text),
        encoding_rs::WINDOWS_1251.encode(&text).0.into_owned(),
        encoding_rs::WINDOWS_1252.encode(&rows(PUZZLE, "·", "\u{a0}")).0.into_owned(),
        encoding_rs::SHIFT_JIS.encode(&wide).0.into_owned(),
        wide.into_bytes(),
    ] {
        reads(bytes, &[PUZZLE]);
    }
}

#[test]
fn what_is_nearly_a_board_is_an_error_and_never_a_comment() {
    let grid = rows(PUZZLE, "0", "");
    let zeros = PUZZLE.replace('.', "0");
    for (damaged, cause) in [
        (PUZZLE[1..].to_owned(), "line 2, column 1: 80 cells, where a 9x9 board has 81"),
        (format!("{PUZZLE}1 hard"), "82 cells"),
        (format!("{} {FULL}", &zeros[2..]), "79 cells"),
        (zeros.replacen('0', "O", 1), "line 2, column 1: the letter O"),
        (grid.replace('0', "O"), "the letter O"),
        (grid.replace('0', "@"), "`@` is not a cell"),
        ("4.3E+78".to_owned(), "spreadsheet"),
        (format!("4.3E+78,{FULL}"), "spreadsheet"),
        (PUZZLE[..36].replace(['7', '8', '9'], "."), "36 cells, where the line above has 81"),
        (PUZZLE[..20].to_owned(), "20 cells"),
        (grid[..45].to_owned(), "this row has 5 cells"),
        (grid[..50].to_owned(), "ends after 5 of 9 rows"),
        ("003".to_owned(), "cut off"),
        ("Grid 02".to_owned(), "`Grid 02` has no grid"),
        (rows(PUZZLE, "0", " ").replacen('5', "10", 1), "line 2, column 9: 10 is too large"),
        (format!("{PUZZLE} {PUZZLE}1").replace("..1", ".1").replacen(".1", "..1", 9), "line 2"),
        (format!("{FULL},{PUZZLE}"), "--column"),
        (format!("[\"{PUZZLE}\","), "never closed"),
        (PUZZLE.replacen('3', "\x07", 1), "\\u{7}"),
        ("[".repeat(40) + "1,2,3,4", "nested past the limit"),
    ] {
        refuses(format!("{PUZZLE}\n{damaged}"), cause);
    }
    refuses("", "no board found");
    refuses(format!("puzzle,result\n,{FULL}\n{PUZZLE},{FULL}"), "the record has no board");
    refuses(format!("ann,{PUZZLE}\nbob,\ncy,{PUZZLE}"), "line 2, column 1: the record has no board");
    refuses(format!("ann,{PUZZLE}\nbob,{}", &zeros[..20]), "20 cells, where a 9x9 board has 81");
    refuses(format!("The puzzle is {}.", &zeros[1..]), "80 cells");
    refuses(format!("1 2 3 4 5 6 7 8 9\n-----\n{}", &rows(PUZZLE, "0", " ")[18..]), "8 of 9 rows");
    refuses(format!("0,1,2,3,4,5,6,7,8\n{}", &rows(PUZZLE, "0", ",")[18..]), "8 of 9 rows");
    refuses(format!("{0}\n{0}", "1 0 0 4    1 2 3 4\n".repeat(4)), "side by side");
    refuses(
        format!("puzzle,solution\n{PUZZLE},{FULL}\n,{FULL}"),
        "line 3, column 1: the record has no board",
    );
    refuses(format!("<opensudoku>\n<game data='{zeros}'/>\n<game da"), "cut off");
}

#[test]
fn an_error_points_at_its_spot() {
    let error = read_all(b"1 2 3 4\n3 4 \x1b 2\n2 1 4 3\n4 3 2 1", &ReadOptions::default()).unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 5: `\\u{1b}` is not a cell\n  3 4 \\u{1b} 2\n      ^");
}

#[test]
fn an_error_in_a_members_value_points_into_that_value() {
    refuses("{\"puzzle\":\n[]}", "line 2, column 1: no board found");
    refuses("{\"puzzle\": []}", "line 1, column 12: no board found");
    refuses("{\"data\":\n{\"puzzle\":\n[]}}", "line 3, column 1: no board found");
    refuses("{\"puzzle\":\n[1,2,3,4]}", "line 2, column 2: 1 rows of 4 cells");
}

#[test]
fn drawn_or_stated_boxes_decide_the_verdict() {
    let line = "521364615432342651156243234516463125";
    let tall = Shape::new(3, 2).unwrap();
    let read = |text: &str, options| read_one(text.as_bytes(), &options);
    assert!(!read(line, ReadOptions::default()).unwrap().is_solved());
    let board = read(line, ReadOptions::default().with_shape(tall)).unwrap();
    assert!(board.is_solved());
    let drawn = write_board(&board, Layout::Grid);
    assert_eq!(read(&drawn, ReadOptions::default()), Ok(board));
    let wide = Shape::new(2, 3).unwrap();
    assert_eq!(
        read(&drawn, ReadOptions::default().with_shape(wide)).unwrap_err().setting(),
        Some(Setting::Shape)
    );
    assert_eq!(read(&drawn, ReadOptions::answer_to(wide, Symbols::FromOne)).unwrap().shape(), wide);
}

#[test]
fn options_settle_what_is_ambiguous() {
    let settled = |text: &str, setting, options: ReadOptions| {
        assert_eq!(read_all(text.as_bytes(), &ReadOptions::default()).unwrap_err().setting(), Some(setting));
        lines_of(text.as_bytes(), &options).unwrap()
    };
    let small = "0321003004002100\n".repeat(16);
    assert_eq!(settled(&small, Setting::Side, ReadOptions::default().with_side(4)).len(), 16);
    assert_eq!(settled(&small, Setting::Side, ReadOptions::default().with_side(16)).len(), 1);
    let hex = "0123456789ABCDEF".repeat(16);
    for (symbols, start) in [(Symbols::FromZero, "123456789ABCDEFG"), (Symbols::FromOne, ".123456789ABCDEF")]
    {
        assert!(
            settled(&hex, Setting::Symbols, ReadOptions::default().with_symbols(symbols))[0]
                .starts_with(start)
        );
    }
    let table = format!("left,right\n{PUZZLE},{FULL}\n");
    for column in ["Right", "2"] {
        let options = ReadOptions::default().with_column(column.parse().unwrap());
        assert_eq!(settled(&table, Setting::Column, options), [FULL]);
    }
}

#[test]
fn an_answer_with_a_second_board_is_refused() {
    let puzzle = rows(PUZZLE, ".", "");
    let full = rows(FULL, ".", "");
    for text in [
        format!("{PUZZLE}\n{FULL}"),
        format!("{PUZZLE} {FULL}"),
        format!("puzzle,solution\n{PUZZLE},{FULL}"),
        format!("{{\"puzzle\": \"{PUZZLE}\", \"solution\": \"{FULL}\"}}"),
        format!("[Puzzle]\n{puzzle}[State]\n{full}"),
        format!("{puzzle}\nI001\nI171\n"),
    ] {
        let result = read_one(text.as_bytes(), &ReadOptions::answer_to(Shape::CLASSIC, Symbols::FromOne));
        assert!(result.is_err(), "{text}");
    }
}

#[test]
fn answers_whose_rows_are_words_are_never_taken_for_boards_side_by_side() {
    let expected = [ExpectedBoard { shape: Shape::CLASSIC, symbols: Symbols::FromOne }; 9];
    let text = (rows(FULL, ".", "").replace('\n', " ") + "\n").repeat(9);
    assert_eq!(lines_of(text.as_bytes(), &ReadOptions::answers_to(&expected)), Ok(vec![FULL.to_owned(); 9]));
}

fn any_board() -> impl Strategy<Value = Board> {
    let shape = prop_oneof![
        Just(Shape::CLASSIC),
        Just(Shape::for_side(4).unwrap()),
        prop::sample::select(Shape::all())
    ];
    (shape, any::<u64>(), prop::sample::select(vec![0, 10, 50, 90, 100])).prop_map(|(shape, seed, filled)| {
        let mut random = fastrand::Rng::with_seed(seed);
        Board::from_fn(
            shape,
            |_| if random.u8(..100) < filled { random.u8(1..=shape.side() as u8) } else { 0 },
        )
    })
}

fn any_layout() -> impl Strategy<Value = Layout> {
    prop::sample::select(vec![Layout::Line, Layout::Rows, Layout::Grid, Layout::Json])
}

/// The options that tell the reader only what `layout` does not state about `board`.
fn options_for(board: &Board, layout: Layout) -> ReadOptions {
    let unstated = layout != Layout::Grid && Shape::for_side(board.shape().side()) != Ok(board.shape());
    let could_be_small =
        layout == Layout::Rows && board.shape().side() == 16 && board.cells().iter().all(|&value| value <= 4);
    if unstated || could_be_small {
        ReadOptions::default().with_shape(board.shape())
    } else {
        ReadOptions::default()
    }
}

fn any_notation() -> impl Strategy<Value = Notation> {
    let symbols = prop::sample::select(vec![Symbols::FromOne, Symbols::FromZero, Symbols::Letters]);
    let spelling = prop::sample::select(vec![Spelling::Numbers, Spelling::Characters]);
    (symbols, spelling).prop_map(|(symbols, spelling)| Notation { symbols, spelling })
}

/// Half of the solutions have their first row in order, where it looks like a row of labels.
fn any_solution() -> impl Strategy<Value = Board> {
    let small = prop::sample::select(vec![4, 6, 9, 16]).prop_map(|side| Shape::for_side(side).unwrap());
    let shape = prop_oneof![small, prop::sample::select(Shape::all())];
    (shape, any::<Option<u64>>()).prop_map(|(shape, seed)| {
        let side = shape.side();
        let shift = |row: usize| row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
        let in_order = Board::from_fn(shape, |cell| ((shift(cell / side) + cell % side) % side + 1) as u8);
        match seed {
            Some(seed) => disguised(&in_order, seed),
            None => in_order,
        }
    })
}

fn disguised(board: &Board, seed: u64) -> Board {
    let mut random = fastrand::Rng::with_seed(seed);
    Transform::draw(board.shape(), &mut |bound| random.usize(..bound)).apply(board)
}

/// `board` in each of the usual ways that a program prints one.
fn printings(board: &Board, notation: Notation) -> Vec<String> {
    let spaced = write_rows(board, notation) + "\n";
    let line = write_line(board, notation.symbols);
    let quoted_rows = each_line(&spaced, |_, row| format!("[\"{}\"],", row.replace(' ', "\", \"")));
    vec![
        format!("{line}\n"),
        format!("{}\r\n", line.to_lowercase()),
        rows(&line, ".", ""),
        write_drawing(board, notation.symbols) + "\n",
        spaced.replace(' ', ","),
        each_line(&spaced, |_, row| row.split(' ').map(|cell| format!("{cell:>3}")).collect()),
        format!("[{}]\n", quoted_rows.trim_end_matches([',', '\n'])),
        format!("{{\"board\": \"{line}\"}}\n"),
        format!("{{\"grid\": [{}]}}\n", quoted_rows.trim_end_matches([',', '\n'])),
        spaced,
    ]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_solution_reads_in_its_tests_symbols_and_in_those_that_show_themselves(solution in any_solution(), test in any_notation()) {
        let options = ReadOptions::answer_to(solution.shape(), test.symbols);
        for notation in [test, Notation { symbols: Symbols::FromOne, ..test }] {
            for text in printings(&solution, notation) {
                prop_assert_eq!(read_one(text.as_bytes(), &options), Ok(solution.clone()), "{}", text);
            }
        }
    }

    #[test]
    fn a_partial_answer_reads_in_its_tests_symbols(board in any_board(), test in any_notation()) {
        let options = ReadOptions::answer_to(board.shape(), test.symbols);
        for text in [write_line(&board, test.symbols), write_rows(&board, test)] {
            prop_assert_eq!(read_one(text.as_bytes(), &options), Ok(board.clone()), "{}", text);
        }
    }

    #[test]
    fn each_answer_of_one_text_reads_as_its_own_test_expects(answers in prop::collection::vec((any_solution(), any_notation()), 1..5), printing: prop::sample::Index) {
        let expected: Vec<_> = answers.iter().map(|(board, test)| ExpectedBoard { shape: board.shape(), symbols: test.symbols }).collect();
        let boards: Vec<_> = answers.iter().map(|(board, _)| board.clone()).collect();
        let printed: Vec<_> = answers.iter().map(|(board, test)| printing.get(&printings(board, *test)).clone()).collect();
        let lines: Vec<_> = answers.iter().map(|(board, test)| write_line(board, test.symbols)).collect();
        for text in [printed.concat(), printed.join("\n"), format!("{{\"answers\": {lines:?}}}")] {
            prop_assert_eq!(read_all(text.as_bytes(), &ReadOptions::answers_to(&expected)), Ok(boards.clone()), "{}", text);
        }
    }

    #[test]
    fn a_style_writes_another_board_as_the_same_program_would(solution in any_solution(), notation in any_notation(), seed: u64) {
        let puzzle = Board::from_fn(solution.shape(), |cell| if cell % 7 == 3 { 0 } else { solution.cells()[cell] });
        let options = ReadOptions::default().with_shape(puzzle.shape()).with_symbols(notation.symbols);
        let other = disguised(&puzzle, seed);
        for (text, other_text) in printings(&puzzle, notation).into_iter().zip(printings(&other, notation)) {
            prop_assert_eq!(Style::of(&text, &options).map(|style| style.write(&other)), Some(other_text), "{}", text);
        }
    }
}

#[test]
fn a_style_holds_nothing_of_the_board_that_it_was_learnt_from() {
    let puzzle = Board::literal(PUZZLE);
    let other = disguised(&puzzle, 1);
    let options = ReadOptions::default();
    for text in [grids(PUZZLE), lines_arrays_and_data_sets()].concat() {
        let Some(style) = Style::of(&text, &options) else { continue };
        let written = style.write(&other);
        assert_eq!(read_one(written.as_bytes(), &options), Ok(other.clone()), "{written}");
        assert_eq!(Style::of(&written, &options).map(|style| style.write(&puzzle)), Some(text));
    }
    let spaced = rows(PUZZLE, "0", " ");
    for text in [
        format!("{PUZZLE} {FULL}"),
        format!("9,{PUZZLE}"),
        format!("# {FULL}\n{PUZZLE}"),
        format!("Grid 07\n{spaced}"),
        format!("Эскарго\n{spaced}"),
        format!("{{\"id\": 7, \"puzzle\": \"{PUZZLE}\"}}"),
        spaced.replace('5', " 5"),
        spaced.replacen('0', ".", 3),
    ] {
        assert!(
            read_one(text.as_bytes(), &options).is_ok() && Style::of(&text, &options).is_none(),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn whatever_is_written_reads_back_the_same(board in any_board(), layout in any_layout(), copies in 1..4_usize) {
        let text = vec![write_board(&board, layout); copies].join("\n");
        prop_assert_eq!(read_all(text.as_bytes(), &options_for(&board, layout)), Ok(vec![board; copies]), "{}", text);
    }

    #[test]
    fn deleting_a_cell_is_never_silent(board in any_board(), layout in any_layout(), cell: prop::sample::Index, nth in 0..3_usize) {
        let text = write_board(&board, layout);
        let is_cell = |c: char| c.is_ascii_alphanumeric() || c == '.';
        let cells: Vec<&str> = match layout {
            Layout::Line => text.matches(is_cell).collect(),
            _ => text.split(|c| !is_cell(c)).filter(|cell| !cell.is_empty()).collect(),
        };
        let cell = cell.get(&cells);
        let at = cell.as_ptr().addr() - text.as_ptr().addr();
        let end = at + cell.len() + usize::from(text[at + cell.len()..].starts_with(','));
        let mut copies = vec![text.clone(); 3];
        copies[nth].replace_range(at..end, "");
        for text in [copies[nth].clone(), copies.join("\n")] {
            prop_assert!(read_all(text.as_bytes(), &options_for(&board, layout)).is_err(), "{}", text);
        }
    }

    #[test]
    fn the_shortcuts_read_as_the_general_way_does(layout in 0..3_usize, at: prop::sample::Index, byte in "[-.0-9/: \nx]") {
        let mut text = [PUZZLE.to_owned(), rows(PUZZLE, "0", ""), rows(PUZZLE, "0", " ")][layout].clone();
        let at = at.index(text.len());
        text.replace_range(at..=at, &byte);
        let options = ReadOptions::default();
        let slow = format!("{text}\n# so that no shortcut applies");
        prop_assert_eq!(read_one(text.as_bytes(), &options).ok(), read_one(slow.as_bytes(), &options).ok());
        let lines = format!("{FULL}\n{FULL}\r\n{text}\n{FULL}\n");
        let mut reader = Reader::new(lines.as_bytes(), options.clone());
        let general = reader.found().map(|found| found.map(|found| found.board));
        prop_assert_eq!(read_all(lines.as_bytes(), &options), general.collect());
    }

    #[test]
    fn no_edit_makes_the_reader_panic(grid in prop::sample::select(grids(PUZZLE)), at: prop::sample::Index, insert in "[-+|,;\t\n 0-9A.\\[\\]{}\"é]{0,3}") {
        let mut bytes = grid.into_bytes();
        let at = at.index(bytes.len());
        bytes.splice(at..=at, insert.bytes());
        if let Err(error) = read_all(&bytes, &ReadOptions::default()) {
            prop_assert!(error.line() <= bytes.split(|&byte| byte == b'\n').count());
        }
    }

    #[test]
    fn an_error_in_a_nested_text_has_a_real_place(text in prop::sample::select(lines_arrays_and_data_sets()), at: prop::sample::Index, cut in 0..200_usize, insert in "[,:\n\n \\[\\]{}\"]{0,4}") {
        let mut bytes = text.replace(": ", ":\n").into_bytes();
        let at = at.index(bytes.len());
        bytes.splice(at..bytes.len().min(at + cut), insert.bytes());
        if let Err(error) = read_all(&bytes, &ReadOptions::default()) {
            prop_assert!(error.line() >= 1 && error.column() >= 1, "{}", error);
        }
    }
}
