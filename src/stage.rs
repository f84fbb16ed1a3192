//! A level and the profile to play it with, as a command names them.

use std::path::{Path, PathBuf};

use crate::file::{Error, Source, ending};
use crate::import::{self, Choices};
use crate::level::Level;
use crate::pack::Pack;
use crate::profile::Profile;

/// Where a [`Stage`] is loaded from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StageFile {
    /// A level file, or a map to import.
    pub path: PathBuf,
    /// A preset or a profile file, in place of the level's own.
    pub jump: Option<PathBuf>,
    pub choices: Choices,
    /// The pack that it is in, and its name there.
    pub in_pack: Option<(PathBuf, String)>,
}

/// A level and the profile to play it with.
pub struct Stage {
    pub level: Level,
    pub profile: Profile,
    /// What an importer inferred and skipped.
    pub notes: Vec<String>,
}

impl Stage {
    /// The level with its own jump.
    #[cfg(feature = "window")]
    pub fn of(level: Level) -> Result<Self, Error> {
        StageFile::default().stage_of(level, Vec::new())
    }
}

/// Whether its name ends as that of a level, a profile or a map does.
pub fn is_level_or_profile(path: &Path) -> bool {
    ending(path) == "toml" || import::MAP_ENDINGS.contains(&ending(path).as_str())
}

impl Level {
    /// Reads a level file, a Tiled or LDtk map, or a plain grid.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (level, _) = StageFile::new(path.as_ref()).load_level(&mut Vec::new())?;
        Ok(level)
    }
}

impl StageFile {
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            ..Self::default()
        }
    }

    #[cfg(feature = "window")]
    pub fn of_pack(pack: &Pack, name: &str) -> Self {
        Self {
            in_pack: Some((pack.path.clone(), name.into())),
            ..Self::new(&pack.root.join(name))
        }
    }

    pub fn load(&self) -> Result<Stage, Error> {
        self.load_tracking_files(&mut Vec::new())
    }

    /// Adds to `files` each one that the result depends on, even if the result is an error.
    pub fn load_tracking_files(&self, files: &mut Vec<PathBuf>) -> Result<Stage, Error> {
        if let Some((pack, name)) = &self.in_pack {
            files.extend([pack.clone(), self.path.clone()]);
            let pack = Pack::open(pack)?;
            files.extend(pack.files_on_disk());
            return self.stage_of(pack.level(name)?, Vec::new());
        }
        let (level, notes) = self.load_level(files)?;
        files.extend(self.jump.clone());
        self.stage_of(level, notes)
    }

    pub fn stage_of(&self, level: Level, notes: Vec<String>) -> Result<Stage, Error> {
        let profile = self
            .jump
            .as_ref()
            .map_or_else(|| level.profile(), Profile::load)?;
        Ok(Stage {
            level,
            profile,
            notes,
        })
    }

    /// The file that `level`'s profile comes from, unless it is a preset.
    #[cfg(feature = "window")]
    pub fn profile_file(&self, level: &Level) -> Option<PathBuf> {
        if self.in_pack.is_some() {
            let beside = crate::level::jump_path(&self.path, level.blueprint.jump.as_ref()?);
            return beside.is_file().then_some(beside);
        }
        let named = self.jump.as_deref().or(level.jump())?;
        Profile::preset(&named.to_string_lossy())
            .is_none()
            .then(|| named.to_owned())
    }

    fn load_level(&self, files: &mut Vec<PathBuf>) -> Result<(Level, Vec<String>), Error> {
        let (source, notes) = self.source(files)?;
        Ok((Level::read_tracking_files(&source, files)?, notes))
    }

    /// The text of the level file, or of the one that the map converts to.
    pub fn source(&self, files: &mut Vec<PathBuf>) -> Result<(Source, Vec<String>), Error> {
        if import::is_map(&self.path) {
            let imported = import::import(&self.path, &self.choices, files)?;
            return Ok((
                Source::new(
                    format!("{} (as imported)", self.path.display()),
                    imported.text,
                ),
                imported.report.lines(),
            ));
        }
        self.refuse_choices()?;
        if ending(&self.path) == "zip" {
            let help = "`play` and `check` take a pack; for this, unzip it and name a level";
            return Err(
                Error::new("this is a pack, not a level", help).in_file(self.path.display())
            );
        }
        files.push(self.path.clone());
        Ok((Source::read(&self.path)?, Vec::new()))
    }

    /// Fails if any of the importer's options were given. It is called for a file that is not a map.
    pub fn refuse_choices(&self) -> Result<(), Error> {
        if self.choices == Choices::default() {
            return Ok(());
        }
        let message =
            "--role, --start, --goal, --level and --scale are for maps from other editors";
        let help = "leave them out; --at X,Y chooses where to start";
        Err(Error::new(message, help).in_file(self.path.display()))
    }
}
