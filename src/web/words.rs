//! Tests that the pages have words, in each language, for all that the judge can say.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::contest::{
    Action, FactName, Feedback, ProblemKind, Scoring, StatementFormat, Verdict, Visibility, Word, Wording,
};

type Messages = BTreeMap<String, Value>;

fn english() -> Messages {
    serde_json::from_str(include_str!("assets/en.json")).unwrap()
}

fn russian() -> Messages {
    serde_json::from_str(include_str!("assets/ru.json")).unwrap()
}

/// The string literals of a source file, without its comments and its tests.
fn literals(source: &str) -> impl Iterator<Item = &str> {
    let code = source.split("#[cfg(test)]").next().unwrap().lines();
    code.filter(|line| !line.trim_start().starts_with("//") && !line.contains("'\"'"))
        .flat_map(|line| line.split('"').skip(1).step_by(2))
}

/// Returns the pieces of `text` outside its `{placeholders}`, and the placeholders' names.
fn split_at_placeholders(text: &str) -> (Vec<&str>, BTreeSet<&str>) {
    let pieces = text.split(['{', '}']);
    (pieces.clone().step_by(2).collect(), pieces.skip(1).step_by(2).collect())
}

fn keys_of<T: Word>(prefix: &str) -> Vec<String> {
    T::all().map(|value| format!("{prefix}.{}", value.word())).collect()
}

#[test]
fn every_error_action_fact_and_verdict_has_words() {
    let reasons = literals(include_str!("../judge/error.rs"))
        .filter(|text| text.len() > 3 && text.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_'));
    let reasons: Vec<_> = reasons.map(|reason| format!("error.{reason}")).collect();
    assert!(reasons.contains(&"error.NO_TOKEN".to_owned()));
    let keys = [
        reasons,
        keys_of::<Action>("action"),
        keys_of::<FactName>("fact"),
        keys_of::<Verdict>("verdict"),
        keys_of::<Scoring>("word"),
        keys_of::<Visibility>("word"),
        keys_of::<Feedback>("word"),
        keys_of::<Wording>("word"),
        keys_of::<StatementFormat>("word"),
        keys_of::<ProblemKind>("word"),
    ];
    let messages = english();
    let missing: Vec<_> = keys.iter().flatten().filter(|&key| !messages.contains_key(key)).collect();
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn every_reason_for_a_verdict_is_recognised() {
    let sources = [
        include_str!("../contest/grading/answer_key.rs"),
        include_str!("../contest/grading/compare.rs"),
        include_str!("../contest/grading/first_pass.rs"),
        include_str!("../contest/grading/form_entry.rs"),
        include_str!("../contest/grading/grader.rs"),
        include_str!("../contest/grading/parse.rs"),
        include_str!("../contest/grading/program_grader.rs"),
        include_str!("../contest/grading/redact.rs"),
        include_str!("../contest/grading/regrade.rs"),
        include_str!("../contest/grading/tally.rs"),
        include_str!("../contest/grading/words.rs"),
    ];
    let messages = english();
    let sayings = messages.iter().filter(|(key, _)| key.starts_with("judge."));
    let known: Vec<_> = sayings.map(|(_, text)| split_at_placeholders(text.as_str().unwrap()).0).collect();
    let reasons: Vec<_> = sources.into_iter().flat_map(literals).filter(|text| text.contains(' ')).collect();
    assert!(reasons.contains(&"the answer is empty"));
    let missing: Vec<_> =
        reasons.iter().filter(|text| !known.contains(&split_at_placeholders(text).0)).collect();
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn russian_has_every_message_and_leaves_none_in_english() {
    let (english, russian) = (english(), russian());
    assert_eq!(Vec::from_iter(english.keys()), Vec::from_iter(russian.keys()));
    let forms = |message: &Value| match message {
        Value::Object(forms) => forms.values().map(|form| form.as_str().unwrap().to_owned()).collect(),
        text => vec![text.as_str().unwrap().to_owned()],
    };
    for (key, message) in &russian {
        let original = forms(&english[key]).pop().unwrap();
        let (words, placeholders) = split_at_placeholders(&original);
        for form in forms(message) {
            let (own_words, own_placeholders) = split_at_placeholders(&form);
            assert_eq!(own_placeholders, placeholders, "{key}");
            let has_english_words = words.concat().bytes().filter(u8::is_ascii_lowercase).count() > 2;
            assert!(
                !has_english_words || own_words.concat().contains(|letter| ('а'..='я').contains(&letter)),
                "{key}"
            );
        }
    }
}

#[test]
fn every_translated_remark_is_still_made_in_those_words() {
    fn read_sources(folder: &std::path::Path, text: &mut String) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                read_sources(&path, text);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                *text += &std::fs::read_to_string(path).unwrap();
            }
        }
    }
    let mut sources = String::new();
    read_sources(concat!(env!("CARGO_MANIFEST_DIR"), "/src").as_ref(), &mut sources);
    for (key, text) in english().iter().filter(|(key, _)| key.starts_with("remark.")) {
        // A remark is often put together from clauses, so look for each pair of words.
        let pieces = split_at_placeholders(text.as_str().unwrap()).0;
        for clause in pieces.iter().flat_map(|piece| piece.split([':', ','])) {
            let words: Vec<_> = clause.split_whitespace().collect();
            let lacking = words.windows(2).map(|pair| pair.join(" ")).find(|pair| !sources.contains(pair));
            assert_eq!(lacking, None, "{key}");
        }
    }
}
