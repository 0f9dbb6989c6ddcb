//! Imports from a tree in memory, as a server would from an uploaded zip.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::*;
use crate::contest::{Group, Moment, TestVisibility};

const PUZZLE: &str = ".2343.1221.3432.";
const MANIFEST: &str = "id = 'c'\nstart = 'now'\nend = '+1h'\nscoring = 'ioi'\n\
                        [[problem]]\nid = 'p'\nkind = 'solve'\nlanguages = ['C++']\n";

struct Memory(BTreeMap<&'static Path, &'static str>);

impl FileTree for Memory {
    fn kind(&self, path: &Path) -> Option<EntryKind> {
        let found = self.0.keys().find(|file| file.starts_with(path))?;
        Some(if *found == path {
            EntryKind::File { size_bytes: self.0[found].len() as u64 }
        } else {
            EntryKind::Folder
        })
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let all = self.0.keys().flat_map(|file| file.ancestors());
        Ok(all.filter(|path| path.parent() == Some(folder)).unique().map(Path::to_owned).collect())
    }

    fn read(&self, path: &Path, _max_bytes: usize) -> Result<Vec<u8>, BadFile> {
        self.0
            .get(path)
            .map(|text| text.as_bytes().to_vec())
            .ok_or_else(|| BadFile::new(path, "no such file"))
    }

    fn stream(&self, path: &Path, read: ReadStream) -> io::Result<()> {
        read(&mut self.0[path].as_bytes())
    }
}

impl Machine for Memory {
    fn keep_chunk(&self, content: &[u8]) -> io::Result<ChunkDigest> {
        Ok(ChunkDigest::of(content))
    }

    fn build_solution(&self, _: Program, _: &Judging) -> Result<Solve, String> {
        Err("there is no sandbox".to_owned())
    }
}

fn import(files: &[(&'static str, &'static str)]) -> Imported<ImportedContest> {
    let files = Memory(files.iter().map(|&(path, text)| (Path::new(path), text)).collect());
    let context = Context {
        files: &files,
        machine: &files,
        encoding: ContestEncoding::default(),
        on_progress: &|_| (),
    };
    read_contest(context, Path::new(""), Moment(0))
}

#[test]
fn a_contest_with_a_package_is_imported_from_memory() {
    let imported = import(&[
        ("contest.toml", MANIFEST),
        ("p/problem.yaml", "name: Small\ntype: scoring\nauthor: Ann\nlimits: {time_limit: 1.5}"),
        ("p/statement.md", "![](grid.png)"),
        ("p/grid.png", "a picture"),
        ("p/harness/cpp.cpp", "{{source}}"),
        ("p/data/sample/1.in", "1.343.1221.3432."),
        ("p/data/secret/a/test_group.yaml", "max_score: 30"),
        ("p/data/secret/a/1.in", PUZZLE),
        ("p/data/secret/a/1.ans", "1234341221434321"),
    ]);
    assert_eq!(
        imported.warnings,
        [format!("{}: the judge does not use `author`", Path::new("p").join("problem.yaml").display())]
    );
    let contest = imported.result.unwrap();
    assert_eq!(contest.settings.end, Some(Moment(0).plus_minutes(60)));
    let NewProblem { settings, groups, tests, .. } = &contest.problems[0];
    assert_eq!((&*settings.title, settings.time_limit_ms), ("Small", Some(1_500)));
    assert_eq!(settings.attachments[0].content, b"a picture");
    assert_eq!(settings.harnesses[0].language, "cpp");
    assert_eq!(*groups, [Group::new("a", Some(30))]);
    let tests = tests.iter().map(|test| (test.visibility, &*test.group, test.answer.is_some())).collect_vec();
    assert_eq!(tests, [(Some(TestVisibility::Sample), "", false), (None, "a", true)]);
}

#[test]
fn a_contest_with_faults_is_refused_with_all_of_them() {
    let imported = import(&[("contest.toml", MANIFEST), ("p/1.in", "12"), ("p/2.ans", PUZZLE)]);
    let Err(Refusal::BadInput(faults)) = imported.result else { panic!("not refused") };
    assert!(
        faults.starts_with("2 faults") && faults.contains("1.in") && faults.contains("2.ans"),
        "{faults}"
    );
}

#[test]
fn only_a_proved_solution_is_passed_on_to_the_server() {
    let (open_puzzle, solution) = ("1...............", "1234341221434321");
    let imported = import(&[
        ("contest.toml", MANIFEST),
        ("p/1.in", PUZZLE),
        ("p/2.in", "1.343.1221.3432."),
        ("p/2.ans", solution),
        ("p/3.in", open_puzzle),
        ("p/4.in", open_puzzle),
        ("p/4.ans", solution),
    ]);
    let tests = &imported.result.unwrap().problems[0].tests;
    assert_eq!(
        tests.iter().map(|test| test.only_solution.is_some()).collect_vec(),
        [true, true, false, false]
    );
}

#[test]
fn too_many_problems_are_refused_before_any_is_read() {
    let problem = |id| format!("[[problem]]\nid = \"p{id}\"\nkind = \"solve\"\nfolder = \"missing\"\n");
    let manifest = format!("{MANIFEST}\n{}", (0..100).map(problem).join(""));
    let refusal = import(&[("contest.toml", manifest.leak())]).result.err().unwrap().to_string();
    assert!(refusal.contains("100 problems a contest") && !refusal.contains("missing"), "{refusal}");
}
