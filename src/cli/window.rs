//! The commands that open the window. Each loads its files first, so a bad one opens no window.

use std::path::{Path, PathBuf};

use crate::app::{Launch, open};
use crate::file::Error;
use crate::geometry::Point;
use crate::level::Level;
use crate::level::campaign::lab_course;
use crate::level::draft::Draft;
use crate::level::import::is_map;
use crate::level::stage::{Stage, StageFile};
use crate::profile::Profile;
use crate::sim::Inputs;

pub fn game() -> Result<(), Error> {
    open(Launch::Game)
}

pub fn play(file: StageFile, at: Option<Point>, inputs: Option<PathBuf>) -> Result<(), Error> {
    let (stage, _) = super::enter(&file, at)?;
    open(Launch::Play { file, stage, at, replay: inputs.map(Inputs::load).transpose()? })
}

pub fn edit(path: &Path, jump: Option<PathBuf>) -> Result<(), Error> {
    if is_map(path) {
        let help = "edit it in its own editor, or convert it first with `jumpnote import`";
        return Err(Error::new("the editor opens level files, not Tiled or LDtk maps", help)
            .in_file(path.display()));
    }
    jump.as_ref().map(Profile::load).transpose()?;
    open(Launch::Edit {
        draft: Draft::open(path)?,
        file: StageFile { jump, ..StageFile::new(path) },
    })
}

pub fn lab(level: Option<PathBuf>, jump: Option<PathBuf>) -> Result<(), Error> {
    let file = StageFile { jump, ..StageFile::new(level.as_deref().unwrap_or(Path::new(""))) };
    let stage = match level {
        Some(_) => super::enter(&file, None)?.0,
        None => {
            let profile = file.jump.as_ref().map(Profile::load).transpose()?.unwrap_or_default();
            Stage { level: Level::read(&lab_course())?, profile, notes: Vec::new() }
        }
    };
    open(Launch::Lab { profile_file: file.profile_file(&stage.level), stage })
}
