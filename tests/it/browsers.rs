//! Runs the tests in `tests/browser`, which drive the pages in real browsers against the built binary.

use std::process::Command;

use crate::support::binary::{BINARY, Ran};

fn pass(file: &str) {
    pass_with(&[], file);
}

fn pass_with(environment: &[(&str, &str)], file: &str) {
    let mut node = Command::new("node");
    node.envs(environment.iter().copied());
    node.arg(format!("{}/tests/browser/{file}.test.cjs", env!("CARGO_MANIFEST_DIR")));
    let ran = Ran::of(node.env("SUDOKU_JUDGE_BINARY", BINARY), "");
    assert!(ran.status == Some(0), "{}\n{}", ran.output, ran.errors);
}

#[test]
#[ignore = "needs Chromium, and the Node.js packages that .ci/run installs"]
fn the_leaderboard_fits_each_screen() {
    pass("leaderboard");
}

#[test]
#[ignore = "needs Chromium, and the Node.js packages that .ci/run installs"]
fn an_open_page_keeps_up_to_date() {
    pass("updates");
}

#[test]
#[ignore = "needs Chromium, and the Node.js packages that .ci/run installs"]
fn a_contestants_work_is_never_lost() {
    pass("answers");
}

#[test]
#[ignore = "needs Chromium, and the Node.js packages that .ci/run installs"]
fn the_contestants_page_says_what_is_true() {
    pass("submitting");
}

#[test]
#[ignore = "needs bubblewrap, Chromium, and the Node.js packages that .ci/run installs"]
fn a_statement_is_read_and_a_program_handed_in() {
    pass("programs");
}

#[test]
#[ignore = "needs bubblewrap, Chromium, and the Node.js packages that .ci/run installs"]
fn a_contest_is_run_from_the_jurys_page() {
    pass("jury");
}

#[test]
#[ignore = "needs Chromium, and the Node.js packages that .ci/run installs"]
fn a_puzzle_is_corrected_and_withdrawn_from_the_jurys_page() {
    pass("corrections");
}

#[test]
#[ignore = "needs Chromium, and the Node.js packages that .ci/run installs"]
fn a_variant_is_drawn_and_its_broken_rules_are_marked() {
    pass("variants");
}

#[test]
#[ignore = "needs Chromium, and the Node.js packages that .ci/run installs"]
fn a_championship_is_entered_started_and_solved_on_screen_and_on_paper() {
    pass("championship");
}

#[test]
#[ignore = "needs nginx, Chromium, and the Node.js packages that .ci/run installs"]
fn the_pages_work_under_a_sub_path_behind_nginx() {
    pass("nginx");
}

#[test]
#[ignore = "needs Firefox, and the Node.js packages that .ci/run installs"]
fn the_main_path_works_in_firefox() {
    pass("firefox");
}

#[test]
#[ignore = "needs Chromium, and the Node.js packages that .ci/run installs"]
fn nothing_typed_is_lost() {
    pass("work");
}

#[test]
#[ignore = "needs Chromium, and the Node.js packages that .ci/run installs"]
fn no_action_is_dropped_or_doubled() {
    pass("actions");
}

#[test]
#[ignore = "needs bubblewrap, Chromium, and the Node.js packages that .ci/run installs"]
fn the_pages_say_what_is_so() {
    pass("truth");
}

#[test]
#[ignore = "needs Chromium, and the Node.js packages that .ci/run installs"]
fn the_pages_fit_a_phone_and_a_small_projector() {
    pass("screens");
}

#[test]
#[ignore = "needs Firefox, and the Node.js packages that .ci/run installs"]
fn work_and_actions_are_safe_in_firefox() {
    pass_with(&[("BROWSER", "firefox")], "work");
    pass_with(&[("BROWSER", "firefox")], "actions");
}

#[test]
#[ignore = "needs nginx, Chromium, and the Node.js packages that .ci/run installs"]
fn work_and_actions_are_safe_behind_nginx_with_tls() {
    pass_with(&[("BEHIND_NGINX", "yes")], "work");
    pass_with(&[("BEHIND_NGINX", "yes")], "actions");
}

#[test]
#[ignore = "needs Chromium, and the Node.js packages that .ci/run installs"]
fn one_sign_in_opens_all_of_a_persons_contests() {
    pass("people");
}

#[test]
#[ignore = "needs bubblewrap, Chromium, and the Node.js packages that .ci/run installs"]
fn a_whole_contest_is_run_from_the_browser() {
    pass("organiser");
}
