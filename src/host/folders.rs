//! Where the player's files go.

use std::path::{Path, PathBuf};

pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// The folder that `JUMPNOTE_HOME` names, or else the system's usual ones. A user with no home
    /// gets a folder in the current one.
    pub fn usual() -> Self {
        if let Some(home) = std::env::var_os("JUMPNOTE_HOME")
            && !home.is_empty()
        {
            return Self::all_in(home.as_ref());
        }
        match directories::ProjectDirs::from("", "", "jumpnote") {
            Some(usual) => Self {
                config: usual.config_dir().into(),
                data: usual.data_dir().into(),
            },
            None => Self::all_in("jumpnote-saves".as_ref()),
        }
    }

    pub fn all_in(home: &Path) -> Self {
        Self {
            config: home.into(),
            data: home.into(),
        }
    }
}
