//! Reads how a Kattis package checks outputs: by the default validator's flags, or by a validator of its own.

use std::path::{Path, PathBuf};

use super::{
    group_folders::DataFolder,
    metadata::{Metadata, Version},
};
use crate::{
    contest::{Comparison, Judging, JuryTool, ToolProtocol, find_built_in_language},
    import::{
        Context,
        files::file_name,
        judging::{libraries_beside, read_tool},
        remarks::{BadFile, Remarks},
    },
};

/// The legacy format has programs in the first folder. In later formats, the second folder is the program.
pub(super) const VALIDATOR_FOLDERS: [&str; 2] = ["output_validators", "output_validator"];
const MAIN_FILES: [&str; 2] = ["__main__.py", "main.py"];

pub(super) fn read_judging(
    context: Context,
    folder: &Path,
    metadata: &Metadata,
    data: &mut DataFolder,
    remarks: &mut Remarks,
) -> Judging {
    let flags = [metadata.validator_flags.clone(), data.take_validator_flags(remarks)].concat();
    let has_files = |path: &PathBuf| context.files.list(path).is_ok_and(|entries| !entries.is_empty());
    let validators = VALIDATOR_FOLDERS.map(|name| folder.join(name)).into_iter().find(has_files);
    let is_legacy = metadata.version == Version::Legacy;
    let mut judging = Judging { judges_samples: !metadata.is_scored, ..Judging::default() };

    if !(metadata.is_interactive || metadata.has_custom_validation || (validators.is_some() && !is_legacy)) {
        if let Some(unused) = validators {
            remarks.fault(
                &unused,
                "is here, but problem.yaml lacks `validation: custom`; add that, or take the folder out",
            );
        }
        match (Comparison { ignore_case: true, ..Comparison::default() }).with_kattis_flags(&flags) {
            Ok(comparison) => judging.comparison = comparison,
            Err(cause) => remarks.fault(folder, format!("the validator's flags: {cause}")),
        }
        return judging;
    }
    let missing = || {
        BadFile::new(
            folder,
            "problem.yaml asks for the package's own validator, and `output_validator` holds none",
        )
    };
    let tool = validators.ok_or_else(missing).and_then(|folder| read_validator(context, folder));
    let tool = remarks.unless_faulty(tool).map(|tool| JuryTool { arguments: flags, ..tool });
    if metadata.is_interactive {
        judging.interactor = tool;
    } else {
        judging.checker = tool;
    }
    judging
}

fn read_validator(context: Context, mut folder: PathBuf) -> Result<JuryTool, BadFile> {
    let list = |folder: &Path| context.files.list(folder).map_err(|error| BadFile::new(folder, error));
    let mut entries = list(&folder)?;
    if let [only] = &entries[..]
        && context.files.has_folder(only)
    {
        folder = only.clone();
        entries = list(&folder)?;
    }
    if entries.iter().any(|path| ["build", "run"].contains(&&*file_name(path))) {
        return Err(BadFile::new(&folder, "a validator with a `build` or `run` script is not supported"));
    }
    let is_source = |path: &&PathBuf| {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        context.files.has_folder(path)
            || (!JuryTool::is_header(path) && find_built_in_language(&extension).is_some())
    };
    let sources: Vec<_> = entries.iter().filter(is_source).collect();
    let python_main = sources.iter().find(|path| MAIN_FILES.contains(&&*file_name(path)));
    match (python_main, &sources[..]) {
        (Some(main), _) => {
            let modules: Vec<_> =
                sources.iter().filter(|path| *path != main).map(|&path| path.clone()).collect();
            read_tool(context, main, &modules, ToolProtocol::Kattis)
        }
        (None, [only]) => read_tool(context, only, &libraries_beside(context, only), ToolProtocol::Kattis),
        (None, _) => {
            Err(BadFile::new(&folder, "a validator is one source in a built-in language, with its headers"))
        }
    }
}
