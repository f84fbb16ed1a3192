//! Maps from Tiled and LDtk, and plain grids.
//!
//! A reader turns its format into a [`Drawing`]. [`rules`] and then the user's [`choices`] decide what
//! each part of that is. [`build`] makes the level, and the [`Report`] says what became of it all.

mod build;
mod choices;
mod drawing;
mod files;
mod format;
mod grid;
mod ldtk;
mod mark;
mod measures;
mod names;
mod report;
pub mod role;
pub mod roles_file;
mod rules;
mod shape;
mod tiled;
mod vocabulary;

use std::path::{Path, PathBuf};

pub use choices::{Choices, position, role_flag};
use drawing::Drawing;
use files::Files;
use format::Format;
#[cfg(feature = "window")]
pub use format::{GRID_ENDINGS, is_whole_map};
pub use format::{MAP_ENDINGS, is_map};
use measures::Measures;
pub use report::Report;
use role::Role;
use roles_file::RolesFile;
use rules::Reason;

use crate::file::{Error, Source};

#[derive(Clone)]
pub struct Imported {
    /// The text of a level file.
    pub text: String,
    pub report: Report,
}

/// Converts the map at `path`. Every file that it tries to read is added to `tried`.
pub fn import(path: &Path, choices: &Choices, tried: &mut Vec<PathBuf>) -> Result<Imported, Error> {
    let roles_path = roles_file::beside(path);
    tried.extend([path.to_owned(), roles_path.clone()]);
    let source = Source::read(path)?;
    convert(&source, choices, &RolesFile::load(&roles_path)?, tried)
}

pub fn convert(
    source: &Source,
    choices: &Choices,
    roles_file: &RolesFile,
    tried: &mut Vec<PathBuf>,
) -> Result<Imported, Error> {
    let in_file = |error: Error| error.in_file(&source.name);
    let stated = [&roles_file.roles[..], &choices.roles].concat();
    let measures = Measures::new(&stated);
    let mut drawing = read(source, choices, &measures, Files::new(tried)).map_err(in_file)?;
    drawing.measures = measures;
    decide_roles(&mut drawing, choices, roles_file).map_err(in_file)?;
    let scale = choices.scale.or(roles_file.scale);
    let built = build::build(&drawing, choices, scale).map_err(in_file)?;
    Ok(Imported {
        text: built.blueprint.to_toml(),
        report: Report::new(&drawing, built, &stated),
    })
}

/// It is an error if a flag names what no level in the file has.
fn read(
    source: &Source,
    choices: &Choices,
    measures: &Measures,
    files: Files,
) -> Result<Drawing, Error> {
    let mut unmatched = choices.roles.clone();
    let drawing = match (Format::of(source)?, &choices.level) {
        (Format::Ldtk, wanted) => {
            let mut project = ldtk::Project::read(source, files)?;
            let drawing = project.draw_wanted(wanted.as_deref())?;
            unmatched = names::unmatched(&drawing, unmatched);
            for index in 0..project.levels.len() {
                if !unmatched.is_empty()
                    && let Ok(other) = project.draw(index)
                {
                    unmatched = names::unmatched(&other, unmatched);
                }
            }
            drawing
        }
        (_, Some(_)) => return Err(Error::new("this map holds one level", "leave out --level")),
        (Format::Tiled, None) => tiled::read(source, measures, files)?,
        (Format::Grid, None) => grid::read(source)?,
    };
    match names::unmatched(&drawing, unmatched).first() {
        Some((name, _)) => Err(names::no_such_name(&drawing, "role", name)),
        None => Ok(drawing),
    }
}

/// Each step overrules those before it.
fn decide_roles(
    drawing: &mut Drawing,
    choices: &Choices,
    roles_file: &RolesFile,
) -> Result<(), Error> {
    measures::cut_slopes(drawing);
    measures::follow_paths(drawing);
    rules::infer(drawing);
    choices::give_roles(drawing, &roles_file.roles, Reason::RolesFile);
    choices::give_roles(drawing, &choices.roles, Reason::Flag);
    for (role, typed) in [(Role::Start, &choices.start), (Role::Goal, &choices.goal)] {
        if let Some(typed) = typed {
            choices::choose_only(drawing, role, typed)?;
        }
    }
    rules::ensure_ground(drawing)
}
