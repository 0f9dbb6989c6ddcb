//! Progress bars on standard error. A bar is drawn only on a terminal, and is erased when it is dropped.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(crate) fn bar(length: u64, template: &str) -> ProgressBar {
    styled(ProgressBar::new(length), template)
}

pub(crate) fn bar_of_unknown_length(template: &str) -> ProgressBar {
    styled(ProgressBar::no_length(), template)
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
