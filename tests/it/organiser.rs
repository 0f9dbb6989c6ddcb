//! What an organiser does before and after a contest, through `SetupService` and the commands beside it.

mod folders;
mod preparing;
mod reports;
mod spreadsheets;
