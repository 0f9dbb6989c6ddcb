//! Checks that records are read in linear time.

use clap::Parser;

use super::{Args, grade_entries, source};
use crate::testing::growth::{Pattern, assert_linear};

#[derive(Parser)]
struct Line {
    #[command(flatten)]
    args: Args,
}

#[test]
#[ignore = "needs valgrind"]
fn records_are_read_in_linear_time() {
    let Line { args } = Line::parse_from(["grade", "--puzzle", "p", "--answer", "a.*"]);
    let scraps =
        ["\n", "\r", " ", ",", ";", "\t", "\"", "\"\"", "#", "[", "]", "{", "}", "1", "p", "{\"p\":1}"];
    let mut patterns =
        Pattern::random(30, &["§", "p,a\n§", "p,a,§\n1,\"§\"", "[§]", "{\"p\":1}\n§"], &scraps);
    patterns.push(Pattern::new("{\"p\":\"§\",\"a\":[§1]}", &["word ", "\"no\",          "]));
    patterns.push(Pattern::new("p,a,§\n§", &[&",".repeat(200), "1,   \n"]));
    assert_linear(&patterns, |text| {
        let (layout, records) =
            source::open_text(Box::new(std::io::Cursor::new(text.to_owned())), &args.columns).ok()?;
        let records: Vec<_> = records.map_while(Result::ok).collect();
        let missing = layout.find_lacking(&records, &args.columns);
        Some((missing, grade_entries(&layout.entries(&records, 0, &args.columns), &args)))
    });
}
