//! The HTML of the pages, which their scripts fill.
//!
//! The HTML holds nothing that needs a token, since only a page's script has the token.

use std::sync::Arc;

use askama::Template;
use axum::{
    Extension,
    extract::{Path, State},
    response::Html,
};

use super::all_pages;
use crate::{
    contest::ContestSettings,
    judge::{Caller, Error, Judge, Result},
};

#[derive(Default, Template)]
#[template(path = "page.html", config = "src/web/askama.toml")]
struct Shell {
    /// The base name of the page's script and style sheet.
    name: &'static str,
    /// The path from the page to the site's root. It is relative, since a proxy may add a prefix to both.
    root: &'static str,
    contest_id: String,
    /// The contests to list for a reader that runs no scripts.
    contests: Vec<ContestSettings>,
}

fn render(shell: &Shell) -> Result<Html<String>> {
    shell.render().map(Html).map_err(|error| Error::Internal(error.to_string()))
}

pub(super) async fn home(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
) -> Result<Html<String>> {
    let contests = all_pages(|page| judge.list_contests(&caller, page))?;
    render(&Shell { name: "home", root: "./", contests, ..Shell::default() })
}

pub(super) async fn leaderboard(Path(contest_id): Path<String>) -> Result<Html<String>> {
    render(&Shell { name: "board", root: "../", contest_id, ..Shell::default() })
}

pub(super) async fn play(Path(contest_id): Path<String>) -> Result<Html<String>> {
    render(&Shell { name: "play", root: "../../", contest_id, ..Shell::default() })
}

pub(super) async fn jury(Path(contest_id): Path<String>) -> Result<Html<String>> {
    render(&Shell { name: "jury", root: "../../", contest_id, ..Shell::default() })
}

pub(super) async fn booklet(Path(contest_id): Path<String>) -> Result<Html<String>> {
    render(&Shell { name: "booklet", root: "../../", contest_id, ..Shell::default() })
}

pub(super) async fn series() -> Result<Html<String>> {
    render(&Shell { name: "series", root: "./", ..Shell::default() })
}

pub(super) async fn admin() -> Result<Html<String>> {
    render(&Shell { name: "admin", root: "./", ..Shell::default() })
}

pub(super) async fn setup(Path(contest_id): Path<String>) -> Result<Html<String>> {
    render(&Shell { name: "setup", root: "../", contest_id, ..Shell::default() })
}
