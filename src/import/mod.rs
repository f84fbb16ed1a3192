//! Maps from Tiled and LDtk, and plain grids.
//!
//! A reader turns its format into a [`Drawing`]. [`rules`] and then the user's [`choices`] decide what
//! each part of that is. [`raster`] builds the level, and the [`Report`] says what became of it all.

mod choices;
mod drawing;
mod format;
mod grid;
mod ldtk;
mod mark;
mod markers;
mod measures;
mod motion;
mod raster;
mod report;
pub mod role;
pub mod roles_file;
mod rules;
mod sheet;
mod things;
mod tiled;
mod vocabulary;

use std::path::{Path, PathBuf};

pub use choices::{Choices, position, role_flag};
use drawing::Drawing;
use format::Format;
#[cfg(feature = "window")]
pub use format::{GRID_ENDINGS, is_whole_map};
pub use format::{MAP_ENDINGS, is_map};
use measures::Measures;
pub use report::Report;
use role::Role;
use roles_file::RolesFile;
use rules::Reason;
use serde::de::DeserializeOwned;

use crate::file::{self, Error, Source};

#[derive(Clone)]
pub struct Imported {
    /// The text of a level file.
    pub text: String,
    pub report: Report,
}

/// The other files that a map names.
struct Files<'a> {
    tried: &'a mut Vec<PathBuf>,
    bytes: usize,
}

impl Files<'_> {
    /// `need` begins the message for one that is missing.
    fn read(&mut self, path: &Path, need: &str, help: &str) -> Result<Source, Error> {
        if self.tried.len() > 2000 || self.bytes > 64 << 20 {
            return Err(Error::new(
                "a map may name 2000 files, of 64 MiB in all",
                "split it, or choose a level with --level",
            ));
        }
        self.tried.push(path.to_owned());
        if !path.is_file() {
            return Err(Error::new(
                format!("{need} {}, which is missing", path.display()),
                help,
            ));
        }
        let source = Source::read(path)?;
        self.bytes += source.text.len();
        Ok(source)
    }
}

fn parse_json<T: DeserializeOwned>(source: &Source, editor: &str) -> Result<T, Error> {
    serde_json::from_str(&source.text).map_err(|fault| {
        let lines = source
            .text
            .split_inclusive('\n')
            .take(fault.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + fault.column().saturating_sub(1);
        let help = format!("open it in {editor} and save it again, or mend it at this place");
        file::Report::new(source).fatal(
            at..at + 1,
            format!("cannot read this {editor} file: {fault}"),
            help,
        )
    })
}

/// A file's name without its ending, with either kind of slash.
fn stem(path: &str) -> String {
    let path = PathBuf::from(path.replace('\\', "/"));
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Converts the map at `path`. Every file that it tries to read is added to `files`.
pub fn import(path: &Path, choices: &Choices, files: &mut Vec<PathBuf>) -> Result<Imported, Error> {
    let roles_path = roles_file::beside(path);
    files.extend([path.to_owned(), roles_path.clone()]);
    convert(
        &Source::read(path)?,
        choices,
        &RolesFile::load(&roles_path)?,
        files,
    )
}

pub fn convert(
    source: &Source,
    choices: &Choices,
    standing: &RolesFile,
    files: &mut Vec<PathBuf>,
) -> Result<Imported, Error> {
    let mut report = Report::default();
    let mut files = Files {
        tried: files,
        bytes: 0,
    };
    let in_file = |error: Error| error.in_file(&source.name);
    let meanings = || standing.roles.iter().chain(&choices.roles);
    let mut drawing = read(
        source,
        choices,
        Measures::new(meanings()),
        &mut files,
        &mut report,
    )
    .map_err(in_file)?;
    decide(&mut drawing, choices, standing).map_err(in_file)?;
    let built = raster::build(
        &drawing,
        choices,
        choices.scale.or(standing.scale),
        &mut report,
    );
    let (blueprint, used) = built.map_err(in_file)?;
    let stated: Vec<_> = meanings().map(|(name, _)| name.as_str()).collect();
    report.add_parts(&drawing, &used, &stated);
    Ok(Imported {
        text: blueprint.to_toml(),
        report,
    })
}

/// It is an error if a flag names what no level in the file has.
fn read(
    source: &Source,
    choices: &Choices,
    measures: Measures,
    files: &mut Files,
    report: &mut Report,
) -> Result<Drawing, Error> {
    let mut project = None;
    let drawing = match (Format::of(source)?, &choices.level) {
        (Format::Ldtk, wanted) => {
            let project = project.insert(ldtk::Project::read(source, measures)?);
            let index = project.choose(wanted.as_deref(), files)?;
            report.level_among = project.choice_among(index, wanted.as_deref());
            project.draw(index, files)?
        }
        (_, Some(_)) => return Err(Error::new("this map holds one level", "leave out --level")),
        (Format::Tiled, None) => tiled::read(source, measures, files)?,
        (Format::Grid, None) => grid::read(source, measures)?,
    };
    let mut unmatched = choices::unmatched(&drawing, choices.roles.iter().collect());
    if let Some(project) = &mut project {
        for index in 0..project.level_count() {
            if !unmatched.is_empty()
                && let Ok(other) = project.draw(index, files)
            {
                unmatched = choices::unmatched(&other, unmatched);
            }
        }
    }
    match unmatched.first() {
        Some((name, _)) => Err(choices::no_such_name(&drawing, "--role", name)),
        None => Ok(drawing),
    }
}

/// Gives each part its role. Each step overrules those before it.
fn decide(drawing: &mut Drawing, choices: &Choices, standing: &RolesFile) -> Result<(), Error> {
    measures::follow_paths(drawing);
    rules::infer(drawing);
    choices::give_roles(drawing, &standing.roles, Reason::RolesFile);
    choices::give_roles(drawing, &choices.roles, Reason::Flag);
    for (role, typed) in [(Role::Start, &choices.start), (Role::Goal, &choices.goal)] {
        if let Some(typed) = typed {
            choices::choose_only(drawing, role, typed)?;
        }
    }
    if !rules::guess_ground(drawing) {
        let help = format!(
            "name it with --role NAME=ground; {}",
            choices::what_it_has(drawing)
        );
        return Err(Error::new(
            "nothing in this map says which of it is ground",
            help,
        ));
    }
    Ok(())
}
