//! The commands that open the window. Each loads its files first, so a bad one opens no window.

use std::path::{Path, PathBuf};

use crate::app::open;
use crate::editor::draft::Draft;
use crate::file::Error;
use crate::geometry::Point;
use crate::import::is_map;
use crate::import::stage::StageFile;
use crate::level::campaign::{CAMPAIGN, PROOFS};
use crate::profile::Profile;
use crate::sim::Inputs;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Destination, LevelToEdit};

pub fn game() -> Result<(), Error> {
    open(Destination::Title)
}

pub fn play(
    file: StageFile,
    at: Option<Point>,
    inputs: Option<PathBuf>,
    ghost: Option<PathBuf>,
) -> Result<(), Error> {
    let name = file.path.to_string_lossy().into_owned();
    if !file.path.exists() && CAMPAIGN.iter().chain(&*PROOFS).any(|it| it.label() == name) {
        if at.is_some() || inputs.is_some() || file != StageFile::new(&file.path) {
            let help = "for the other flags, write its file out with `jumpnote unpack`";
            return Err(Error::new("a level of the game takes only --ghost", help).in_file(name));
        }
        return open(Destination::BuiltIn { name, ghost });
    }
    let (stage, _) = super::enter(&file, at)?;
    let replay = inputs.map(Inputs::load).transpose()?;
    open(Destination::Play { file, stage, at, replay, ghost })
}

pub fn edit(path: &Path, jump: Option<PathBuf>) -> Result<(), Error> {
    if is_map(path) {
        let help = "edit it in its own editor, or convert it first with `jumpnote import`";
        return Err(Error::new("the editor opens level files, not Tiled or LDtk maps", help)
            .in_file(path.display()));
    }
    jump.as_ref().map(Profile::load).transpose()?;
    Draft::open(path)?;
    let level = LevelToEdit::File(StageFile { jump, ..StageFile::new(path) });
    open(Destination::Editor { level, centre: None })
}

pub fn lab(level: Option<PathBuf>, jump: Option<PathBuf>) -> Result<(), Error> {
    let file = StageFile { jump, ..StageFile::new(level.as_deref().unwrap_or(Path::new(""))) };
    let field = match level {
        Some(_) => {
            let (stage, _) = super::enter(&file, None)?;
            Playfield::new(stage.level, stage.profile, None)
        }
        None => Playfield::course(
            file.jump.as_ref().map(Profile::load).transpose()?.unwrap_or_default(),
        ),
    };
    open(Destination::Lab { profile_file: file.profile_file(field.level()), field })
}
