//! The contestant's page. Its script fetches the desk every second, and a problem when its tab is opened.

mod desk;
mod problem;
mod submit;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use askama::Template;
use axum::{extract::Path, response::Html};

pub(super) use self::{desk::desk, problem::problem, submit::submit};
use super::render;
use crate::{
    contest::{Participant, SubmissionView, Timing, Verdict},
    judge::{Caller, Page, PageRequest, Result},
    limits::MAX_ITEMS_PER_PAGE,
};

/// It holds nothing of the contest, which needs the token that only the page's script has.
#[derive(Template)]
#[template(path = "play_page.html", config = "src/web/askama.toml")]
struct EmptyPage {
    id: String,
}

pub(super) async fn page(Path(id): Path<String>) -> Result<Html<String>> {
    render(&EmptyPage { id })
}

fn require_contestant<'a>(caller: &'a Caller, contest_id: &str) -> Result<&'a Participant> {
    match caller.as_contestant() {
        Some(contestant) if *contestant.contest == *contest_id => Ok(&contestant.participant),
        _ => Err(caller.refusal("this page needs the token of one of this contest's contestants")),
    }
}

/// The items of every page of a listing.
fn all_pages<T>(list: impl Fn(&PageRequest) -> Result<Page<T>>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    let mut request = PageRequest { size: MAX_ITEMS_PER_PAGE as i32, token: String::new() };
    loop {
        let page = list(&request)?;
        items.extend(page.items);
        if page.next_token.is_empty() {
            return Ok(items);
        }
        request.token = page.next_token;
    }
}

/// A short text by which a script can tell whether `value` has changed.
fn fingerprint(value: impl Hash) -> String {
    format!("{:x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(value))
}

fn verdict_text(submission: &SubmissionView) -> String {
    let sign = if submission.verdict == Verdict::Accepted { '✓' } else { '✗' };
    let points = submission.points.map(|points| format!(", {points} points")).unwrap_or_default();
    let practice = if submission.timing == Timing::Practice { " (practice)" } else { "" };
    format!("{sign} {}{points}{practice}", submission.verdict)
}
