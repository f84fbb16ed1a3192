//! A level and the profile to play it with, as a command names them.

use std::path::{Path, PathBuf};

use crate::file::{Error, Source};
use crate::import::{self, Choices};
use crate::level::{Level, jump_path};
use crate::profile::Profile;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StageFile {
    /// A level file, or a Tiled or LDtk map.
    pub path: PathBuf,
    /// A preset or a profile file, in place of the level's own.
    pub jump: Option<PathBuf>,
    pub choices: Choices,
}

pub struct Stage {
    pub level: Level,
    pub profile: Profile,
    /// What an importer inferred and skipped.
    pub notes: Vec<String>,
}

/// Going by its name.
pub fn is_level_or_profile(path: &Path) -> bool {
    ["toml", "tmx", "ldtk"].contains(&import::ending(path).as_str())
}

impl Level {
    /// Reads a level file, or a Tiled or LDtk map.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(StageFile::new(path.as_ref()).load_level(&mut Vec::new())?.0)
    }
}

impl StageFile {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    pub fn load(&self) -> Result<Stage, Error> {
        self.load_noting(&mut Vec::new())
    }

    /// Adds to `files` each one that the result depends on, even if the result is an error.
    pub fn load_noting(&self, files: &mut Vec<PathBuf>) -> Result<Stage, Error> {
        let (level, notes) = self.load_level(files)?;
        let own_jump = level
            .blueprint
            .jump
            .iter()
            .chain(level.pens.iter().map(|pen| &pen.jump))
            .map(|jump| jump_path(&self.path, jump));
        files.extend(self.jump.iter().cloned().chain(own_jump));
        let profile = self.jump.as_ref().map_or_else(|| level.profile(), Profile::load)?;
        Ok(Stage { level, profile, notes })
    }

    /// The file that `level`'s profile comes from, unless it is a preset.
    #[cfg(feature = "window")]
    pub fn profile_file(&self, level: &Level) -> Option<PathBuf> {
        let named = self.jump.as_deref().or(level.jump().ok())?;
        Profile::preset(&named.to_string_lossy()).is_none().then(|| named.to_owned())
    }

    pub fn load_level(&self, files: &mut Vec<PathBuf>) -> Result<(Level, Vec<String>), Error> {
        let (source, notes) = self.source(files)?;
        Ok((Level::read(&source)?, notes))
    }

    /// The text of the level file, or of the one that the map converts to.
    pub fn source(&self, files: &mut Vec<PathBuf>) -> Result<(Source, Vec<String>), Error> {
        if import::is_map(&self.path) {
            let imported = import::import(&self.path, &self.choices, files)?;
            return Ok((
                Source::new(format!("{} (as imported)", self.path.display()), imported.text),
                imported.notes,
            ));
        }
        if self.choices != Choices::default() {
            let message = "--solid, --start, --level and --scale are for Tiled and LDtk maps";
            return Err(Error::new(message, "leave them out; --at X,Y chooses where to start")
                .in_file(self.path.display()));
        }
        files.push(self.path.clone());
        Ok((Source::read(&self.path)?, Vec::new()))
    }
}
