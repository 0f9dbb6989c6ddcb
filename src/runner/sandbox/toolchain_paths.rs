//! The machine's files that a sandbox shows.
//!
//! The rest of `/usr` is hidden, since people keep contests in places like `/usr/src/app` and `/usr/share/nginx`.

use std::{
    iter::successors,
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::protocol::SEARCH_PATH;

/// The folders below are looked for in each of these.
const PREFIXES: [&str; 2] = ["/usr", "/usr/local"];

#[rustfmt::skip]
const TOOLCHAIN_FOLDERS: &[&str] = &[
    "bin", "include", "lib", "lib32", "lib64", "libexec", "libx32",
    // Data that runtimes read.
    "share/crypto-policies", "share/icu", "share/javazi-1.8", "share/zoneinfo",
    // The libraries of languages that keep them outside `lib`.
    "share/awk", "share/dotnet", "share/gems", "share/go", "share/go-[0-9]*", "share/guile", "share/java",
    "share/julia", "share/lua", "share/luajit-[0-9]*", "share/nodejs", "share/octave", "share/perl",
    "share/perl5", "share/perl6", "share/php", "share/R", "share/racket", "share/ruby", "share/rubygems",
    "share/rubygems-integration", "share/swi-prolog", "share/tcl[0-9]*", "share/tcltk",
];

/// Debian's `cc` and `java` are symbolic links that pass through `/etc/alternatives`.
const OUTSIDE_USR: [&str; 2] = ["/etc/alternatives", "/etc/ld.so.cache"];

/// A `bin` folder below one of these belongs to somebody's project, not to a toolchain.
const PROJECT_FOLDERS: [&str; 3] = ["/usr/src", "/usr/local/src", "/usr/home"];

/// `readable` has patterns of further paths, and `commands` the words of the commands that will be run.
pub(super) fn find(readable: &[String], commands: &[String]) -> Result<Vec<PathBuf>> {
    let usual = PREFIXES
        .iter()
        .flat_map(|prefix| TOOLCHAIN_FOLDERS.iter().map(move |folder| format!("{prefix}/{folder}")));
    let mut paths = Vec::new();
    for pattern in usual.chain(OUTSIDE_USR.map(String::from)).chain(readable.iter().cloned()) {
        paths.extend(glob::glob(&pattern)?.flatten());
    }
    // A word may be a whole script for `sh -c`.
    for file in commands.iter().flat_map(|word| word.split_whitespace()).filter_map(file_named) {
        let real_file = file.canonicalize().ok();
        let links =
            successors(Some(file), |link| link.read_link().ok().filter(|target| target.is_absolute()));
        for path in links.chain(real_file) {
            if path.starts_with("/usr") && !paths.iter().any(|shown| path.starts_with(shown)) {
                paths.push(installation_of(&path).to_owned());
            }
        }
    }
    Ok(paths)
}

/// Fails if a program in any language could read `secret`, which need not exist yet.
pub(crate) fn require_hidden_from_programs(secret: &Path) -> Result<(), String> {
    let absolute = std::path::absolute(secret).unwrap_or_default();
    let real = absolute.ancestors().find_map(|path| path.canonicalize().ok()).unwrap_or_default();
    match find(&[], &[]).unwrap_or_default().iter().find(|shown| real.starts_with(shown)) {
        Some(shown) => {
            Err(format!("contestants' programs can read all of {}; move it out of there", shown.display()))
        }
        None => Ok(()),
    }
}

fn file_named(word: &str) -> Option<PathBuf> {
    // Joining an absolute path gives that path.
    std::env::split_paths(SEARCH_PATH).map(|folder| folder.join(word)).find(|path| path.is_file())
}

/// Returns `/usr/local/go` for `/usr/local/go/bin/go`. A file outside a toolchain's `bin` folder is returned as it is.
fn installation_of(file: &Path) -> &Path {
    let is_in_project = PROJECT_FOLDERS.iter().any(|folder| file.starts_with(folder));
    let bin_folder = file.parent().filter(|folder| folder.ends_with("bin") && !is_in_project);
    bin_folder.and_then(Path::parent).unwrap_or(file)
}
