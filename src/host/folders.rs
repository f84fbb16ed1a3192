//! Where the player's files go.

use std::path::{Path, PathBuf};

pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// The system's usual ones, or the one that `JUMPNOTE_HOME` names.
    pub fn usual() -> Self {
        let chosen = std::env::var_os("JUMPNOTE_HOME").filter(|home| !home.is_empty());
        match (chosen, directories::ProjectDirs::from("", "", "jumpnote")) {
            (Some(home), _) => Self::all_in(home.as_ref()),
            (None, Some(usual)) => Self {
                config: usual.config_dir().into(),
                data: usual.data_dir().into(),
            },
            (None, None) => Self::all_in("jumpnote-saves".as_ref()),
        }
    }

    pub fn all_in(home: &Path) -> Self {
        Self {
            config: home.into(),
            data: home.into(),
        }
    }
}
