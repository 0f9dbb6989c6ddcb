//! Holds `src/` to the layout in `docs/architecture.md`, by reading the paths that each file names.
//! Unit tests are left out: they may use whatever they need.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{UseTree, visit::Visit};

/// Each top-level module, and the others that it may import.
const LAYERS: [(&str, &str); 16] = [
    ("cli", "runner server client wire judge import export contest format sudoku limits"),
    ("runner", "client wire contest format sudoku limits"),
    ("server", "grpc web wire judge store contest limits"),
    ("client", "wire contest sudoku limits"),
    ("grpc", "wire judge contest limits"),
    ("web", "wire judge contest format sudoku limits"),
    ("wire", "judge import export contest format sudoku limits"),
    ("judge", "store import export contest format sudoku limits"),
    ("store", "contest format sudoku limits"),
    ("import", "export contest format sudoku limits"),
    ("export", "contest format sudoku limits"),
    ("grade", "contest"),
    ("contest", "format sudoku limits"),
    ("format", "sudoku limits"),
    ("sudoku", "limits"),
    ("limits", ""),
];

const PURE_MODULES: &str = "import export contest format sudoku limits";
const PURE_CRATES: &str = "askama cadical calamine include_dir qrcodegen chardetng csv csv_core deunicode encoding_rs encoding_rs_io fastrand internment itertools jiff lz_str memchr parking_lot percent_encoding pulldown_cmark quick_xml roxmltree serde serde_json serde_saphyr sha2 smallvec strum svgtypes textwrap thiserror toml unicode_normalization unicode_width zip";
const IMPURE_PARTS_OF_STD: &str = "env fs net os process thread";
/// A `Path` is only a name until one of these is called.
const PATH_CALLS_THAT_READ_THE_DISK: &str = "absolute canonicalize exists is_dir is_file is_symlink metadata read_dir read_link symlink_metadata try_exists";
const SEEDED_RANDOMNESS: &str = "Rng with_seed";
/// Whatever module they are reached through, these read the clock, a file, the terminal or the time zone.
const IMPURE_NAMES: &str =
    "Instant SystemTime now stdin stdout stderr print println eprint eprintln dbg from_path from_file system";
const KEYWORDS: &str = "as dyn for if impl in let match mut return use";

type ItemPath = Vec<String>;

fn has_word(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Every path of several names in `tokens`, the name of every macro, and every call of a method as `.` and its name.
fn paths_in(tokens: TokenStream) -> Vec<ItemPath> {
    let mut found = Vec::new();
    let mut path = ItemPath::new();
    let mut colons = 0;
    let mut follows_dot = false;
    // The comma ends the last path.
    for token in tokens.into_iter().chain(quote::quote!(,)) {
        match token {
            TokenTree::Punct(punct) if punct.as_char() == ':' => {
                colons += 1;
                continue;
            }
            // After a keyword, `::` starts a path.
            TokenTree::Ident(name)
                if colons == 2 && !path.last().is_some_and(|last| has_word(KEYWORDS, last)) =>
            {
                path.push(name.to_string());
            }
            other => {
                let ended = std::mem::take(&mut path);
                let method = ended.first().filter(|_| follows_dot && ended.len() == 1).cloned();
                let is_macro = matches!(&other, TokenTree::Punct(punct) if punct.as_char() == '!');
                if ended.len() > 1 || (is_macro && !ended.is_empty()) {
                    found.push(ended);
                }
                let is_call =
                    matches!(&other, TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis);
                if let Some(name) = method.filter(|_| is_call) {
                    found.push(vec![".".to_owned(), name]);
                }
                follows_dot = match &other {
                    TokenTree::Punct(punct) => punct.as_char() == '.',
                    TokenTree::Ident(_) => follows_dot,
                    _ => false,
                };
                match other {
                    TokenTree::Ident(name) => path.push(name.to_string()),
                    TokenTree::Group(group) => found.extend(paths_in(group.stream())),
                    _ => {}
                }
            }
        }
        colons = 0;
    }
    found
}

#[derive(Default)]
struct Module {
    /// All the paths that it names.
    paths: Vec<ItemPath>,
    /// The names of the items that it defines.
    items: BTreeSet<String>,
    /// What its `use` items bring in, by the name that it has here.
    imports: BTreeMap<String, ItemPath>,
    /// The modules that it imports everything from.
    globs: Vec<ItemPath>,
}

impl Module {
    fn add_import(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| {
            if name == "self" && !prefix.is_empty() {
                prefix.to_vec()
            } else {
                [prefix, &[name.to_string()]].concat()
            }
        };
        let (name, path) = match tree {
            UseTree::Path(step) => return self.add_import(&with(&step.ident), &step.tree),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_import(prefix, tree));
            }
            UseTree::Glob(_) => {
                self.globs.push(prefix.to_vec());
                return self.paths.push(prefix.to_vec());
            }
            UseTree::Name(name) => (with(&name.ident).pop().unwrap(), with(&name.ident)),
            UseTree::Rename(rename) => (rename.rename.to_string(), with(&rename.ident)),
        };
        self.paths.push(path.clone());
        self.imports.insert(name, path);
    }

    /// `path` with its first name replaced by the import that it stands for, if it is one.
    fn spelt_out(&self, path: &[String]) -> ItemPath {
        self.imports.get(&path[0]).map_or(path.to_vec(), |import| [import, &path[1..]].concat())
    }
}

impl<'ast> Visit<'ast> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_import(&[], &item.tree);
    }
}

fn name_of(item: &syn::Item) -> Option<&syn::Ident> {
    match item {
        syn::Item::Const(item) => Some(&item.ident),
        syn::Item::Enum(item) => Some(&item.ident),
        syn::Item::Fn(item) => Some(&item.sig.ident),
        syn::Item::Static(item) => Some(&item.ident),
        syn::Item::Struct(item) => Some(&item.ident),
        syn::Item::Trait(item) => Some(&item.ident),
        syn::Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}

/// The modules of a crate, by their paths from its root.
#[derive(Default)]
struct Source(BTreeMap<ItemPath, Module>);

impl Source {
    fn of_this_crate() -> Self {
        Self::read(&|file| fs::read_to_string(Path::new("src").join(file)).ok())
    }

    fn read(read_file: &dyn Fn(&str) -> Option<String>) -> Self {
        let mut source = Self::default();
        source.add_module(&[], syn::parse_file(&read_file("lib.rs").unwrap()).unwrap().items, read_file);
        source
    }

    fn add_module(
        &mut self,
        path: &[String],
        items: Vec<syn::Item>,
        read_file: &dyn Fn(&str) -> Option<String>,
    ) {
        let mut module = Module::default();
        for item in items {
            let tokens = item.to_token_stream();
            let text = tokens.to_string();
            if text.starts_with("# [cfg (test)]") || text.starts_with("# [cfg (any (test , fuzzing))]") {
                continue;
            }
            if let syn::Item::Mod(child) = item {
                let child_path = [path, &[child.ident.to_string()]].concat();
                let items = child.content.map(|(_, items)| items).unwrap_or_else(|| {
                    let stem = child_path.join("/");
                    let text =
                        read_file(&format!("{stem}.rs")).or_else(|| read_file(&format!("{stem}/mod.rs")));
                    syn::parse_file(&text.unwrap()).unwrap().items
                });
                self.add_module(&child_path, items, read_file);
                continue;
            }
            module.items.extend(name_of(&item).map(ToString::to_string));
            module.visit_item(&item);
            if !matches!(item, syn::Item::Use(_)) {
                module.paths.extend(paths_in(tokens));
            }
        }
        self.0.insert(path.to_vec(), module);
    }

    /// The module that defines what `path` means in the module `start`. Re-exports are followed. A path
    /// that leads out of the crate gives the last module that it passed through.
    fn definer(&self, start: &[String], path: &[String]) -> ItemPath {
        let mut here = start.to_vec();
        for (index, name) in path.iter().enumerate() {
            let child = [&here[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => here.clear(),
                "super" => drop(here.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => here = child,
                _ => return self.follow_import(&here, &path[index..]).unwrap_or(here),
            }
        }
        here
    }

    /// The definer of `path`, if its first name is one that the module `here` imports.
    fn follow_import(&self, here: &[String], path: &[String]) -> Option<ItemPath> {
        let module = &self.0[here];
        let name = &path[0];
        if let Some(import) = module.imports.get(name) {
            return (import[0] != *name).then(|| self.definer(here, &module.spelt_out(path)));
        }
        let has_name = |other: &Module| other.items.contains(name) || other.imports.contains_key(name);
        let inner_globs = module.globs.iter().filter(|glob| {
            has_word("self super crate", &glob[0]) || self.0.contains_key(&[here, &glob[..1]].concat())
        });
        let mut sources = inner_globs.map(|glob| self.definer(here, glob));
        sources.find(|source| has_name(&self.0[source])).map(|source| self.definer(&source, path))
    }

    /// Which modules import which of their siblings. What a file imports, the folders round it import too.
    /// Imports between a module and those that it lies in are left out.
    fn imports_between_siblings(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
        for (importer, module) in &self.0 {
            for path in &module.paths {
                let imported = self.definer(importer, path);
                if let Some(fork) = importer.iter().zip(&imported).position(|(a, b)| a != b) {
                    imports
                        .entry(importer[..=fork].join("/"))
                        .or_default()
                        .insert(imported[..=fork].join("/"));
                }
            }
        }
        imports
    }

    fn forbidden_imports(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (importer, imported) in self.imports_between_siblings() {
            if importer.contains('/') {
                continue;
            }
            let allowed =
                LAYERS.iter().find(|(layer, _)| *layer == importer).map_or("", |(_, allowed)| allowed);
            let forbidden = imported.iter().filter(|imported| !has_word(allowed, imported));
            faults.extend(forbidden.map(|imported| format!("{importer} imports {imported}")));
        }
        faults
    }

    /// The imports that lie on a circle, or between two.
    fn circles(&self) -> Vec<String> {
        let mut left: Vec<(String, String)> = Vec::new();
        for (importer, imported) in self.imports_between_siblings() {
            left.extend(imported.into_iter().map(|imported| (importer.clone(), imported)));
        }
        loop {
            let before = left.clone();
            left.retain(|(from, to)| {
                before.iter().any(|(_, other_to)| other_to == from)
                    && before.iter().any(|(other_from, _)| other_from == to)
            });
            if left == before {
                return left.iter().map(|(from, to)| format!("{from} imports {to}")).collect();
            }
        }
    }

    /// Where the top-level modules that `is_checked` picks name a path that `is_banned` picks.
    fn uses(&self, is_checked: impl Fn(&str) -> bool, is_banned: impl Fn(&[String]) -> bool) -> Vec<String> {
        let mut faults = Vec::new();
        for (name, module) in
            self.0.iter().filter(|(name, _)| name.first().is_some_and(|top| is_checked(top)))
        {
            let banned =
                module.paths.iter().map(|path| module.spelt_out(path)).filter(|path| is_banned(path));
            faults.extend(banned.map(|path| format!("{} uses {}", name.join("/"), path.join("::"))));
        }
        faults
    }

    fn sqlx_outside_store(&self) -> Vec<String> {
        self.uses(|top| top != "store", |path| path[0] == "sqlx")
    }

    fn impurities(&self) -> Vec<String> {
        let manifest: toml::Table = fs::read_to_string("Cargo.toml").unwrap().parse().unwrap();
        let targets = manifest["target"].as_table().unwrap().values();
        let tables = targets.map(|target| &target["dependencies"]).chain([&manifest["dependencies"]]);
        let crates: BTreeSet<_> = tables
            .flat_map(|table| table.as_table().unwrap().keys())
            .map(|name| name.replace('-', "_"))
            .collect();
        let is_impure = |path: &[String]| {
            (crates.contains(&path[0]) && !has_word(PURE_CRATES, &path[0]))
                || (path[0] == "std" && path.get(1).is_none_or(|part| has_word(IMPURE_PARTS_OF_STD, part)))
                || (path[0] == "fastrand" && !path[1..].iter().all(|name| has_word(SEEDED_RANDOMNESS, name)))
                || (path[0] != "." && path.iter().any(|name| has_word(IMPURE_NAMES, name)))
                || (has_word(". std", &path[0])
                    && path.iter().any(|name| has_word(PATH_CALLS_THAT_READ_THE_DISK, name)))
        };
        self.uses(|top| has_word(PURE_MODULES, top), is_impure)
    }
}

#[test]
fn imports_run_down_the_layers() {
    assert_eq!(Source::of_this_crate().forbidden_imports(), [""; 0]);
}

#[test]
fn no_files_or_folders_import_each_other() {
    assert_eq!(Source::of_this_crate().circles(), [""; 0]);
}

#[test]
fn pure_modules_use_no_io_and_no_clock() {
    assert_eq!(Source::of_this_crate().impurities(), [""; 0]);
}

#[test]
fn only_the_store_names_sqlx() {
    assert_eq!(Source::of_this_crate().sqlx_outside_store(), [""; 0]);
}

#[test]
fn each_check_finds_its_fault() {
    let files = BTreeMap::from([
        ("lib.rs", "mod contest; mod judge;"),
        ("judge.rs", "use ::sqlx as db; pub struct Judge;"),
        ("contest/mod.rs", "mod a; mod b; mod c; pub use self::{a::*, b::inner::C as B};"),
        ("contest/a.rs", "use super::B; pub struct A; #[cfg(test)] use std::fs;"),
        ("contest/b/mod.rs", "pub mod inner;"),
        ("contest/b/inner.rs", "pub struct C(crate::contest::A);"),
        (
            "contest/c.rs",
            "use {super::A, std::{fmt, fs::File}, tokio::*}; fn f() { dbg!(crate::judge::Judge, p.is_file()); }",
        ),
    ]);
    let source = Source::read(&|file| files.get(file).map(|text| text.to_string()));
    assert_eq!(source.forbidden_imports(), ["contest imports judge"]);
    assert_eq!(source.sqlx_outside_store(), ["judge uses sqlx"]);
    assert_eq!(source.circles(), ["contest/a imports contest/b", "contest/b imports contest/a"]);
    assert_eq!(
        source.impurities(),
        [
            "contest/c uses std::fs::File",
            "contest/c uses tokio",
            "contest/c uses dbg",
            "contest/c uses .::is_file"
        ]
    );
}
