//! The commands that write level files: `import` and `unpack`.

use std::fs;
use std::path::Path;

use super::output;
use super::targets::{self, Targets};
use crate::file::{Error, one_line, resolve, write_making_folder};
use crate::import::roles_file::{self, RolesFile};
use crate::import::{self, Choices};
use crate::level::{BUILT_IN, Level};
use crate::profile::PRESETS;
use crate::sim::Simulation;

fn exists_already(path: &Path) -> Error {
    Error::new(
        "the file exists already",
        "choose another name, or add --force to overwrite it",
    )
    .in_file(path.display())
}

pub fn import(
    map: &Path,
    to: Option<&Path>,
    writes_roles: bool,
    force: bool,
    choices: &Choices,
) -> Result<(), Error> {
    let targets = Targets {
        use_stdout: to.is_some_and(targets::is_stdout),
    };
    if let Some(to) = to {
        if import::is_map(to) || import::is_map(&resolve(to)) {
            return Err(Error::new(
                "the output is a level file, not a map",
                "end its name in .toml",
            )
            .in_file(to.display()));
        }
        if to.exists() && !force && !targets.use_stdout {
            return Err(exists_already(to));
        }
    }
    let mut inputs = Vec::new();
    let imported = import::import(map, choices, &mut inputs)?;
    let mut written = Vec::new();
    if let Some(to) = to {
        targets::refuse_overwriting_input(to, &inputs)?;
        let level = Level::parse(&to.display().to_string(), &imported.text)?;
        let from = map.file_name().unwrap_or_default().to_string_lossy();
        targets::save(
            to,
            &format!("{}\n# Imported from {}.\n", imported.text, one_line(&from)),
        )?;
        output::diagnose(&Simulation::new(&level, &level.profile()?).warnings());
        written.push(to.display().to_string());
    }
    if writes_roles {
        let path = roles_file::beside(map);
        let roles = RolesFile {
            roles: choices.roles.clone(),
            scale: choices.scale,
        };
        roles.add_to(&path, &imported.report)?;
        written.push(path.display().to_string());
    }
    let report = imported.report.lines().join("\n  ");
    targets.report(&format!(
        "wrote {} from {}:\n  {report}\n",
        written.join(" and "),
        map.display()
    ))
}

pub fn unpack(folder: &Path, force: bool) -> Result<(), Error> {
    let levels = BUILT_IN
        .files()
        .chain(BUILT_IN.dirs().flat_map(|inner| inner.files()));
    let levels = levels.map(|file| (folder.join("levels").join(file.path()), file.contents()));
    let presets = PRESETS.iter().map(|(name, text)| {
        (
            folder.join("presets").join(format!("{name}.toml")),
            text.as_bytes(),
        )
    });
    let files: Vec<_> = levels.chain(presets).collect();
    let changed = files
        .iter()
        .find(|(path, bytes)| path.exists() && fs::read(path).is_ok_and(|old| old != *bytes));
    if !force && let Some((path, _)) = changed {
        return Err(exists_already(path));
    }
    for (path, bytes) in &files {
        write_making_folder(path, bytes)?;
    }
    let [levels, presets] = ["levels", "presets"].map(|name| folder.join(name));
    output::print(&format!(
        "wrote {} files in {} and {}\n",
        files.len(),
        levels.display(),
        presets.display()
    ))
}
