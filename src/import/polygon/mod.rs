//! Reads a Polygon package by its `problem.xml`.

mod points;

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use super::{
    Context,
    encoding::read_text,
    files::FileTree,
    judging::{libraries_beside, read_tool},
    materials::{attach, read_statement},
    remarks::{BadFile, Remarks},
    test_files::{Purpose, TestFile, answer_to},
};
use crate::{
    contest::{Group, Judging, JuryTool, StatedProblem, ToolProtocol},
    format::escape,
    limits::MAX_PROBLEM_XML_BYTES,
};

pub(super) const FILE_NAME: &str = "problem.xml";
const ASK_FOR_FULL_PACKAGE: &str = "ask Polygon for the full package, which it calls Linux";

pub(super) struct PolygonPackage<'a> {
    context: Context<'a>,
    folder: &'a Path,
    root: Node<'a, 'a>,
}

/// One of the package's solutions, with what Polygon expects of it, such as `main` or `wrong-answer`.
pub(super) struct Solution {
    pub path: PathBuf,
    pub tag: String,
}

/// Returns the elements at the end of `path`, whose names are separated by slashes.
fn elements<'a>(start: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![start], |nodes, name| {
        nodes.into_iter().flat_map(|node| node.children()).filter(|child| child.has_tag_name(name)).collect()
    })
}

fn text_at<'a>(start: Node<'a, 'a>, path: &str) -> Option<&'a str> {
    elements(start, path).first()?.text().map(str::trim)
}

/// Returns the element in English, or else the first.
fn best_language<'a>(nodes: Vec<Node<'a, 'a>>) -> Option<Node<'a, 'a>> {
    nodes.into_iter().min_by_key(|node| node.attribute("language") != Some("english"))
}

/// Fills in a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = usize::from(width.parse::<u8>().unwrap_or(0));
    Some(format!("{before}{number:0width$}{after}"))
}

pub(super) fn is_polygon_package(files: &dyn FileTree, folder: &Path) -> bool {
    files.has_file(&folder.join(FILE_NAME)) && !files.has_folder(&folder.join("data"))
}

impl PolygonPackage<'_> {
    /// Calls `read` with the package in `folder`. Returns `None` if there is none, or if it cannot be read.
    pub fn with<T>(
        context: Context,
        folder: &Path,
        remarks: &mut Remarks,
        read: impl FnOnce(PolygonPackage, &mut Remarks) -> T,
    ) -> Option<T> {
        let path = is_polygon_package(context.files, folder).then(|| folder.join(FILE_NAME))?;
        let text = remarks.unless_faulty(read_text(context.files, &path, MAX_PROBLEM_XML_BYTES, None))?;
        let document =
            remarks.unless_faulty(Document::parse(&text).map_err(|error| BadFile::new(&path, error)))?;
        Some(read(PolygonPackage { context, folder, root: document.root_element() }, remarks))
    }

    fn fault(&self, cause: impl std::fmt::Display) -> BadFile {
        BadFile::new(&self.folder.join(FILE_NAME), cause)
    }

    /// A package names only its own files.
    fn file(&self, relative: &str) -> Result<PathBuf, BadFile> {
        let is_inside =
            Path::new(relative).components().all(|part| matches!(part, std::path::Component::Normal(_)));
        is_inside
            .then(|| self.folder.join(relative))
            .ok_or_else(|| self.fault(format!("`{}` leads out of the package", escape(relative))))
    }

    fn test_set(&self) -> Option<Node<'_, '_>> {
        elements(self.root, "judging/testset").into_iter().find(|set| set.attribute("name") == Some("tests"))
    }

    /// Returns the tests with their groups, or `None` if the package lists no tests.
    pub fn tests(&self, remarks: &mut Remarks) -> Option<(Vec<TestFile>, Vec<Group>)> {
        let set = self.test_set()?;
        let pattern = text_at(set, "input-path-pattern").unwrap_or("tests/%02d");
        let nodes = elements(set, "tests/test");
        let mut files = Vec::new();
        for (node, number) in nodes.iter().zip(1..) {
            let name = numbered(pattern, number).unwrap_or_default();
            let input = remarks.unless_faulty(self.file(&name))?;
            if !self.context.files.has_file(&input) {
                remarks.fault(
                    &input,
                    format!("is not in the package, and generators are not run; {ASK_FOR_FULL_PACKAGE}"),
                );
                return Some(Default::default());
            }
            let purpose =
                if node.attribute("sample") == Some("true") { Purpose::Sample } else { Purpose::Graded };
            files.push(TestFile { input, name, purpose, group: String::new() });
        }
        let groups = points::group_tests(set, &nodes, &mut files).map_err(|cause| self.fault(cause));
        Some((files, remarks.unless_faulty(groups).unwrap_or_default()))
    }

    /// Fills in the title, the limits and the statement where they are unset.
    pub fn fill_settings(&self, problem: &mut StatedProblem, remarks: &mut Remarks) {
        if problem.title.is_empty() {
            let name =
                best_language(elements(self.root, "names/name")).and_then(|name| name.attribute("value"));
            problem.title = name.unwrap_or_default().to_owned();
        }
        let number = |name| text_at(self.test_set()?, name)?.parse::<u64>().ok();
        problem.time_limit_ms =
            problem.time_limit_ms.or(number("time-limit").and_then(|ms| ms.try_into().ok()));
        let megabytes = number("memory-limit").and_then(|bytes| bytes.div_ceil(1 << 20).try_into().ok());
        problem.memory_limit_mb = problem.memory_limit_mb.or(megabytes);

        let statement = |media_type| {
            let mut nodes = elements(self.root, "statements/statement");
            nodes.retain(|node| node.attribute("type") == Some(media_type));
            self.file(best_language(nodes)?.attribute("path")?)
                .ok()
                .filter(|path| self.context.files.has_file(path))
        };
        if !problem.statement.is_empty() {
            return;
        }
        if let Some(path) = statement("application/x-tex") {
            let read = read_statement(self.context, &path, problem, remarks);
            remarks.unless_faulty(read);
            remarks.warn(
                &path,
                "is shown as its LaTeX source; a statement.md in the problem's folder would replace it",
            );
        }
        if let Some(path) = statement("application/pdf") {
            attach(self.context.files, &path, problem, remarks);
        }
    }

    /// Returns how programs are run, without the checker and the interactor.
    pub fn judging(&self, remarks: &mut Remarks) -> Judging {
        let attribute = |name| elements(self.root, "judging").first()?.attribute(name);
        if attribute("run-count").is_some_and(|count| count != "1") {
            remarks.add_fault(self.fault("a problem that runs a program twice is not supported"));
        }
        let resources = elements(self.root, "files/resources/file");
        let is_for_solutions = |file: &Node| {
            elements(*file, "assets/asset").iter().any(|asset| asset.attribute("name") == Some("solution"))
        };
        if resources.iter().any(is_for_solutions) {
            remarks.add_fault(self.fault("a grader that is built into solutions is not supported"));
        }
        let named =
            |name| attribute(name).filter(|name| !["", "stdin", "stdout"].contains(name)).map(str::to_owned);
        Judging { input_file: named("input-file"), output_file: named("output-file"), ..Judging::default() }
    }

    /// `role` is `checker` or `interactor`.
    pub fn tool(&self, role: &str) -> Result<Option<JuryTool>, BadFile> {
        let Some(&node) = elements(self.root, &format!("assets/{role}")).first() else { return Ok(None) };
        let source = elements(node, "source").first().and_then(|source| source.attribute("path"));
        let path = self
            .file(source.ok_or_else(|| self.fault(format!("the package lacks the source of its {role}")))?)?;
        let mut libraries = libraries_beside(self.context, &path);
        for file in elements(self.root, "files/resources/file") {
            libraries.extend(
                self.file(file.attribute("path").unwrap_or_default())
                    .ok()
                    .filter(|path| JuryTool::is_header(path)),
            );
        }
        read_tool(self.context, &path, &libraries, ToolProtocol::Testlib).map(Some)
    }

    pub fn solutions(&self) -> Vec<Solution> {
        let read = |node: Node| {
            let path = self.file(elements(node, "source").first()?.attribute("path")?).ok()?;
            Some(Solution { path, tag: node.attribute("tag")?.to_owned() })
        };
        elements(self.root, "assets/solutions/solution").into_iter().filter_map(read).collect()
    }

    /// Returns the solution that must supply the answers of `tests`, if any of them lacks one.
    pub fn source_of_answers(
        &self,
        tests: &[TestFile],
        judging: &Judging,
    ) -> Result<Option<PathBuf>, BadFile> {
        if tests.iter().all(|test| answer_to(self.context.files, &test.input).is_some()) {
            return Ok(None);
        }
        let main = self
            .solutions()
            .into_iter()
            .find(|one| one.tag == "main")
            .filter(|_| judging.interactor.is_none());
        main.map(|main| Some(main.path))
            .ok_or_else(|| self.fault(format!("its tests lack their answers; {ASK_FOR_FULL_PACKAGE}")))
    }
}
