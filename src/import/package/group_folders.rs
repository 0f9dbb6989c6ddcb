//! The folders that hold a package's tests, each with its file of settings.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{config_file::ConfigFile, values::Constants};
use crate::import::{
    files::FileTree,
    remarks::Remarks,
    test_files::{TestFile, data_folder},
};

pub(super) struct DataFolder {
    pub config: ConfigFile,
    pub sample: GroupFolder,
    pub secret: GroupFolder,
}

impl DataFolder {
    pub fn read(
        files: &dyn FileTree,
        problem_folder: &Path,
        tests: &[TestFile],
        constants: &Constants,
        remarks: &mut Remarks,
    ) -> Self {
        let data = data_folder(files, problem_folder);
        let inputs: Vec<&Path> = tests.iter().map(|test| test.input.as_path()).collect();
        Self {
            config: read_config(files, &data, constants, remarks),
            sample: GroupFolder::read(files, data.join("sample"), &inputs, constants, remarks),
            secret: GroupFolder::read(files, data.join("secret"), &inputs, constants, remarks),
        }
    }

    pub fn warn_of_unread_keys(&self, remarks: &mut Remarks) {
        self.config.warn_of_unread_keys(remarks);
        self.sample.warn_of_unread_keys(remarks);
        self.secret.warn_of_unread_keys(remarks);
    }
}

pub(super) struct GroupFolder {
    pub path: PathBuf,
    pub config: ConfigFile,
    /// The number of tests directly in this folder, not counting its subgroups.
    pub test_count: usize,
    /// The subfolders that hold tests.
    pub subgroups: Vec<GroupFolder>,
}

impl GroupFolder {
    fn read(
        files: &dyn FileTree,
        path: PathBuf,
        inputs: &[&Path],
        constants: &Constants,
        remarks: &mut Remarks,
    ) -> Self {
        let inputs: Vec<&Path> = inputs.iter().copied().filter(|input| input.starts_with(&path)).collect();
        let config = read_config(files, &path, constants, remarks);
        let mut test_count = 0;
        let mut subfolders = BTreeSet::new();
        for input in &inputs {
            let child = input.ancestors().find(|ancestor| ancestor.parent() == Some(&path));
            if child == Some(input) {
                test_count += 1;
                // The judge supports no per-test settings, so warn of any.
                ConfigFile::yaml(files, input.with_extension("yaml"), constants, remarks)
                    .warn_of_unread_keys(remarks);
            } else {
                subfolders.extend(child);
            }
        }
        let subgroups = subfolders
            .into_iter()
            .map(|folder| Self::read(files, folder.to_owned(), &inputs, constants, remarks))
            .collect();
        Self { path, config, test_count, subgroups }
    }

    /// The number of results that make up the folder's result: one for each test and subgroup.
    pub fn part_count(&self) -> usize {
        self.test_count + self.subgroups.len()
    }

    /// Whether the settings of this folder, or of any folder below it, have one of `keys`.
    pub fn mentions(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.config.has(key)) || self.subgroups.iter().any(|group| group.mentions(keys))
    }

    fn warn_of_unread_keys(&self, remarks: &mut Remarks) {
        self.config.warn_of_unread_keys(remarks);
        for group in &self.subgroups {
            group.warn_of_unread_keys(remarks);
        }
    }
}

/// Reads a folder's settings under either file name. The file was renamed between two drafts of one format version, so
/// the version does not tell which name to expect.
fn read_config(
    files: &dyn FileTree,
    folder: &Path,
    constants: &Constants,
    remarks: &mut Remarks,
) -> ConfigFile {
    let current = folder.join("test_group.yaml");
    let path = if files.has_file(&current) { current } else { folder.join("testdata.yaml") };
    ConfigFile::yaml(files, path, constants, remarks)
}
