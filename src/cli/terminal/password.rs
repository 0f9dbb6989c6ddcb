//! Asks for a password, which is never taken as an argument, since other users can read those.

use std::io::{self, IsTerminal};

use anyhow::Result;

use super::failure::bad_input;

/// Without a terminal, takes the next line of standard input.
pub(crate) fn ask_for_password(prompt: &str) -> Result<String> {
    let password = if io::stdin().is_terminal() {
        rpassword::prompt_password(format!("{prompt}: "))?
    } else {
        io::stdin().lines().next().transpose()?.unwrap_or_default()
    };
    if password.is_empty() {
        return Err(bad_input(
            "no password was given; type it when asked, or send it as a line of standard input",
        ));
    }
    Ok(password)
}
