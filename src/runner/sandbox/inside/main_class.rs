//! Finds the class that starts a Java program, by reading the class files that the compiler wrote.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use anyhow::Result;

use super::class_file::Class;
use crate::{limits::MAX_CLASS_FILE_BYTES, runner::sandbox::protocol::BUILD_FOLDER};

/// Returns the main class's name as `java` takes it, or `None` if no class has a `main` method.
pub(super) fn find() -> Result<Option<String>> {
    let paths = glob::glob(&format!("{BUILD_FOLDER}/**/*.class"))?.flatten();
    let classes: Vec<Class> = paths.filter_map(|path| read(&path)).collect();
    Ok(choose(&classes).map(|class| class.name.replace('/', ".")))
}

/// Returns `None` for an unreadable class. Reporting a fault instead would let a contestant pause the runner.
fn read(path: &Path) -> Option<Class> {
    if path.metadata().ok()?.len() > MAX_CLASS_FILE_BYTES {
        return None;
    }
    Class::parse(&fs::read(path).ok()?)
}

fn choose(classes: &[Class]) -> Option<&Class> {
    let candidates = || classes.iter().filter(|class| class.has_main);
    let uses = uses_among(&candidates().map(|class| outermost(&class.name)).collect(), classes);
    let used: BTreeSet<&str> = uses.values().flatten().copied().collect();
    candidates().max_by_key(|class| {
        let name = class.name.as_str();
        let is_top_level = outermost(name) == name;
        let is_named_main = name.rsplit('/').next() == Some("Main");
        // A harness calls the contestant's class, which may be public and have a `main` for trying it out.
        let is_harness = is_named_main && uses.contains_key(name);
        let is_unused = !used.contains(outermost(name));
        [is_harness, class.is_public && is_top_level, is_named_main, is_unused, is_top_level]
    })
}

/// Maps each top-level class in `names` to the others that it or its nested classes mention.
fn uses_among<'a>(names: &BTreeSet<&str>, classes: &'a [Class]) -> BTreeMap<&'a str, BTreeSet<&'a str>> {
    let mut uses: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for class in classes {
        let user = outermost(&class.name);
        for used in class.mentions.iter().map(|name| outermost(name)) {
            if used != user && names.contains(user) && names.contains(used) {
                uses.entry(user).or_default().insert(used);
            }
        }
    }
    uses
}

fn outermost(name: &str) -> &str {
    name.split_once('$').map_or(name, |(outer, _)| outer)
}
