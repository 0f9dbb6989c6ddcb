//! The folders that hold a package's tests, each with its file of settings.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{
    config_file::ConfigFile,
    values::{self, Constants},
};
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

    /// Returns the validator's flags, which all the tests must share.
    pub fn take_validator_flags(&mut self, remarks: &mut Remarks) -> Vec<String> {
        let inherited = take_flags(&mut self.config, remarks).unwrap_or_default();
        let mut in_use = BTreeSet::new();
        self.sample.collect_flags(&inherited, &mut in_use, remarks);
        // Packages often state their flags for `secret` alone, and mean them for the samples too.
        in_use.remove(&inherited);
        self.secret.collect_flags(&inherited, &mut in_use, remarks);
        if in_use.len() > 1 {
            remarks.fault(
                &self.secret.path,
                "flags for the validator that differ among the tests are not supported",
            );
        }
        in_use.pop_first().unwrap_or(inherited)
    }

    pub fn refuse_program_arguments(&self, remarks: &mut Remarks) {
        if self.config.has("args") || self.secret.mentions(&["args"]) {
            remarks.fault(&self.secret.path, "`args`, which gives a program arguments, is not supported");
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
    /// The settings of those tests that have a file of their own.
    test_configs: Vec<ConfigFile>,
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
        let mut test_configs = Vec::new();
        let mut subfolders = BTreeSet::new();
        for input in &inputs {
            let child = input.ancestors().find(|ancestor| ancestor.parent() == Some(&path));
            if child == Some(input) {
                test_count += 1;
                let own = ConfigFile::yaml(files, input.with_extension("yaml"), constants, remarks);
                test_configs.extend(own.is_present.then_some(own));
            } else {
                subfolders.extend(child);
            }
        }
        let subgroups = subfolders
            .into_iter()
            .map(|folder| Self::read(files, folder.to_owned(), &inputs, constants, remarks))
            .collect();
        Self { path, config, test_count, test_configs, subgroups }
    }

    fn collect_flags(
        &mut self,
        inherited: &[String],
        in_use: &mut BTreeSet<Vec<String>>,
        remarks: &mut Remarks,
    ) {
        let flags = take_flags(&mut self.config, remarks).unwrap_or_else(|| inherited.to_vec());
        let of_tests: Vec<_> =
            self.test_configs.iter_mut().filter_map(|config| take_flags(config, remarks)).collect();
        in_use.extend((of_tests.len() < self.test_count).then(|| flags.clone()));
        in_use.extend(of_tests);
        for group in &mut self.subgroups {
            group.collect_flags(&flags, in_use, remarks);
        }
    }

    /// The number of tests in this folder and all below it.
    pub fn total_test_count(&self) -> usize {
        self.test_count + self.subgroups.iter().map(Self::total_test_count).sum::<usize>()
    }

    /// The number of results that make up the folder's result: one for each test and subgroup.
    pub fn part_count(&self) -> usize {
        self.test_count + self.subgroups.len()
    }

    /// Whether the settings of this folder, or of any folder below it, have one of `keys`.
    pub fn mentions(&self, keys: &[&str]) -> bool {
        let has_key = |config: &ConfigFile| keys.iter().any(|key| config.has(key));
        has_key(&self.config)
            || self.test_configs.iter().any(has_key)
            || self.subgroups.iter().any(|group| group.mentions(keys))
    }

    fn warn_of_unread_keys(&self, remarks: &mut Remarks) {
        for config in std::iter::once(&self.config).chain(&self.test_configs) {
            config.warn_of_unread_keys(remarks);
        }
        for group in &self.subgroups {
            group.warn_of_unread_keys(remarks);
        }
    }
}

fn take_flags(config: &mut ConfigFile, remarks: &mut Remarks) -> Option<Vec<String>> {
    ["output_validator_args", "output_validator_flags"]
        .into_iter()
        .find_map(|key| config.take(key, values::words, remarks))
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
