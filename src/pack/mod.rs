//! Packs: a folder or a zip of levels and their jumps. One comes from a stranger, so it is read in
//! place, and nothing in it can name a file outside it.

mod files;
#[cfg(feature = "window")]
mod making;
mod manifest;

use std::path::{Path, PathBuf};

use files::{Files, joined};
pub use manifest::{MANIFEST, Manifest};

use unicode_normalization::UnicodeNormalization;

use crate::file::{Diagnostic, Error, Report, Source, ending, natural_order, nearest};
use crate::level::{Jump, Level};
use crate::profile::{Profile, is_profile};

#[derive(Clone)]
pub struct Pack {
    /// The folder or the zip.
    pub path: PathBuf,
    /// The same, with the folder inside it that holds everything, if there is one.
    pub root: PathBuf,
    pub name: String,
    pub author: Option<String>,
    /// These three are names from the root. The levels are in the order of play.
    pub levels: Vec<String>,
    pub jumps: Vec<String>,
    pub others: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    pub files: Vec<(String, Result<Source, Error>)>,
    pub has_names_in_code_page: bool,
}

/// Going by its name, or its being a folder.
pub fn is_pack(path: &Path) -> bool {
    path.is_dir() || ending(path) == "zip"
}

/// A name as Windows and macOS compare it.
fn folded(name: &str) -> String {
    name.replace('\\', "/")
        .nfc()
        .collect::<String>()
        .to_lowercase()
}

impl Pack {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let Files {
            toml: mut files,
            mut others,
            has_names_in_code_page,
            ..
        } = Files::of(path)?;
        let mut root = path.to_owned();
        while let Some(folder) = only_folder(&files) {
            files
                .iter_mut()
                .for_each(|(name, _)| _ = name.drain(..=folder.len()));
            others = others
                .iter()
                .filter_map(|name| name.strip_prefix(&format!("{folder}/")))
                .map(Into::into)
                .collect();
            root.push(folder);
        }
        files.sort_by_cached_key(|(name, _)| (natural_order(name), name.clone()));
        others.sort();
        let is_listed =
            |(name, _): &&(String, _)| folded(name).rsplit('/').next() != Some(MANIFEST);
        let (jumps, levels): (Vec<_>, Vec<_>) = files
            .iter()
            .filter(is_listed)
            .partition(|(_, read)| read.as_ref().is_ok_and(|source| is_profile(&source.text)));
        let [jumps, levels] =
            [jumps, levels].map(|files| files.iter().map(|file| file.0.clone()).collect());
        let named = std::fs::canonicalize(path).unwrap_or(path.into());
        let name = if path.is_dir() {
            named.file_name()
        } else {
            path.file_stem()
        };
        let name = name.unwrap_or_default().to_string_lossy().into_owned();
        let (path, warnings) = (path.to_owned(), Vec::new());
        let mut pack = Self {
            path,
            root,
            name,
            author: None,
            levels,
            jumps,
            others,
            warnings,
            files,
            has_names_in_code_page,
        };
        if let Some(manifest) = pack.file(MANIFEST).cloned() {
            pack.follow(&manifest?)?;
        }
        Ok(pack)
    }

    /// The same, but one with no level that can be read is an error.
    pub fn open_to_play(path: &Path) -> Result<Self, Error> {
        let pack = Self::open(path)?;
        let faults: Option<Vec<_>> = pack
            .levels
            .iter()
            .map(|name| pack.source(name).err())
            .collect();
        let Some(faults) = faults else {
            return Ok(pack);
        };
        let help = "put .toml levels in it, not zips or maps; `jumpnote import` converts a map";
        let empty = Error::new("there is no level in it", help).in_file(path.display());
        Err(faults.into_iter().next().unwrap_or(empty))
    }

    fn follow(&mut self, source: &Source) -> Result<(), Error> {
        let (
            Manifest {
                name,
                author,
                order,
            },
            report,
        ) = (Manifest::read(source)?, Report::new(source));
        let mut rest: Vec<_> = self
            .levels
            .iter()
            .map(|level| (folded(level), level.clone()))
            .collect();
        let mut ordered = Vec::new();
        for (typed, span) in order.into_iter().take(4 * files::MOST_FILES) {
            let wanted = joined("", &folded(&typed)).unwrap_or_default();
            match rest
                .iter()
                .position(|(name, _)| [wanted.clone(), format!("{wanted}.toml")].contains(name))
            {
                Some(index) => ordered.push(rest.remove(index).1),
                None => {
                    self.check_names_could_match(&typed)?;
                    let near = nearest(&typed, rest.iter().map(|level| level.1.as_str()));
                    let help = near.map_or("take it out of `order`".into(), |meant| {
                        format!("did you mean \"{meant}\"?")
                    });
                    report.warn(
                        span,
                        format!("the pack has no level `{typed}` to put here"),
                        help,
                    );
                }
            }
        }
        self.levels = ordered
            .into_iter()
            .chain(rest.into_iter().map(|unlisted| unlisted.1))
            .collect();
        self.author = author;
        self.warnings = report.finish()?;
        self.name = name.unwrap_or(self.name.clone());
        Ok(())
    }

    /// Blames the zip for a `missing` file, if its name is one that the zip may have garbled.
    fn check_names_could_match(&self, missing: &str) -> Result<(), Error> {
        if missing.is_ascii() || !self.has_names_in_code_page {
            return Ok(());
        }
        let message = format!(
            "the zip's file names are not UTF-8, as when Windows Explorer made it, so `{missing}` cannot be found"
        );
        let help = "unzip it on the system that made it and open the folder, or have its author \
            make it again with the editor's pack export, or with names in plain English letters";
        Err(Error::new(message, help).in_file(self.path.display()))
    }

    fn file(&self, name: &str) -> Option<&Result<Source, Error>> {
        let loosely = || {
            self.files
                .iter()
                .find(|file| folded(&file.0) == folded(name))
        };
        self.files
            .iter()
            .find(|file| file.0 == name)
            .or_else(loosely)
            .map(|file| &file.1)
    }

    pub fn source(&self, name: &str) -> Result<Source, Error> {
        let gone = Error::new("the pack has no such file", "open the pack again");
        self.file(name)
            .cloned()
            .unwrap_or(Err(gone.in_file(self.root.join(name).display())))
    }

    pub fn jump(&self, name: &str) -> Result<Profile, Error> {
        Profile::read_file(&self.source(name)?)
    }

    pub fn level(&self, name: &str) -> Result<Level, Error> {
        let (source, folder) = (
            self.source(name)?,
            name.rsplit_once('/').unwrap_or_default().0,
        );
        Level::read_with(&source, &mut |jump, span| {
            let (message, help) = match joined(folder, jump) {
                Some(inside) if self.file(&inside).is_some() => {
                    return Ok(Jump::Packed(Box::new(self.jump(&inside)?)));
                }
                Some(_) => {
                    self.check_names_could_match(jump)?;
                    (
                        format!("there is no preset called `{jump}`, and no such file in the pack"),
                        Profile::cure_for_unknown(jump),
                    )
                }
                None => (
                    format!("`{jump}` is outside the pack"),
                    "copy the jump into the pack, and name it there".into(),
                ),
            };
            Err(Report::new(&source).fatal(span, message, help))
        })
    }

    /// The files on disk that it was read from.
    pub fn files_on_disk(&self) -> Vec<PathBuf> {
        let inner = self.files.iter().filter(|_| self.path.is_dir());
        inner
            .map(|(name, _)| self.root.join(name))
            .chain([self.path.clone()])
            .collect()
    }
}

/// The folder that all of the files are in, if there is one.
fn only_folder<T>(files: &[(String, T)]) -> Option<String> {
    let mut folders = files
        .iter()
        .map(|(name, _)| name.split_once('/').map(|parts| parts.0));
    let first = folders.next()??;
    folders
        .all(|folder| folder == Some(first))
        .then(|| first.into())
}
