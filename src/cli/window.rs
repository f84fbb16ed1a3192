//! The commands that open the window. Each loads its files first, so a bad one opens no window.

use std::path::{Path, PathBuf};

use crate::app::open;
use crate::file::Error;
use crate::geometry::Point;
use crate::level::campaign::{CAMPAIGN, PROOFS};
use crate::pack::{Pack, is_pack};
use crate::profile::Profile;
use crate::sim::Inputs;
use crate::stage::StageFile;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Destination, LabLevel, LevelToEdit};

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
    let has_flags = at.is_some() || file != StageFile::new(&file.path);
    if !file.path.exists()
        && CAMPAIGN
            .iter()
            .chain(&*PROOFS)
            .any(|entry| entry.label() == name)
    {
        if has_flags {
            let help = "for the other flags, write its file out with `jumpnote unpack`";
            return Err(
                Error::new("a level of the game takes only --inputs and --ghost", help)
                    .in_file(name),
            );
        }
        let replay = inputs.map(Inputs::load).transpose()?;
        return open(Destination::BuiltIn {
            name,
            replay,
            ghost,
        });
    }
    if is_pack(&file.path) {
        if has_flags || inputs.is_some() || ghost.is_some() {
            let help = "name one of its level files, once it is unzipped";
            return Err(Error::new("a pack is played with no flags", help).in_file(name));
        }
        let pack = Pack::open_to_play(&file.path)?;
        super::output::diagnose(&pack.warnings);
        return open(Destination::Pack(pack.into()));
    }
    let (stage, _) = super::load_stage(&file, at)?;
    let replay = inputs.map(Inputs::load).transpose()?;
    open(Destination::Play {
        file,
        stage,
        at,
        replay,
        ghost,
    })
}

pub fn edit(path: &Path, jump: Option<PathBuf>) -> Result<(), Error> {
    // Loaded only so that a bad jump is reported before the window opens.
    if let Some(jump) = &jump {
        Profile::load(jump)?;
    }
    let level = LevelToEdit::File(StageFile {
        jump,
        ..StageFile::new(path)
    });
    open(Destination::Editor {
        level,
        centre: None,
    })
}

pub fn lab(level: Option<PathBuf>, jump: Option<PathBuf>) -> Result<(), Error> {
    let file = StageFile {
        jump,
        ..StageFile::new(level.as_deref().unwrap_or(Path::new("")))
    };
    let field = match &level {
        Some(_) => {
            let (stage, _) = super::load_stage(&file, None)?;
            Playfield::new(stage.level, stage.profile)
        }
        None => Playfield::course(
            file.jump
                .as_ref()
                .map(Profile::load)
                .transpose()?
                .unwrap_or_default(),
        ),
    };
    let profile_file = file.profile_file(field.level());
    open(Destination::Lab {
        profile_file,
        field,
        level: level.map_or(LabLevel::Course, |_| LabLevel::File(file)),
    })
}
