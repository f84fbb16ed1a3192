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
use crate::level::{Level, ProfileSource};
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

/// Whether it is a folder, or is named as a zip.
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

/// What a pack is called if its manifest does not say: the name of its folder or its zip.
fn default_name(path: &Path) -> String {
    // So that `.` has a name too.
    let canonical = std::fs::canonicalize(path).unwrap_or(path.into());
    let name = if path.is_dir() {
        canonical.file_name()
    } else {
        path.file_stem()
    };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

impl Pack {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let Files {
            toml: mut files,
            mut others,
            has_names_in_code_page,
            ..
        } = Files::of(path)?;
        // Zipping a folder usually puts everything inside it, so such folders are stripped from the names.
        let mut root = path.to_owned();
        while let Some(folder) = only_folder(&files) {
            for (name, _) in &mut files {
                name.drain(..=folder.len());
            }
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
            [jumps, levels].map(|files| files.iter().map(|(name, _)| name.clone()).collect());
        let mut pack = Self {
            path: path.to_owned(),
            root,
            name: default_name(path),
            author: None,
            levels,
            jumps,
            others,
            warnings: Vec::new(),
            files,
            has_names_in_code_page,
        };
        if let Some(manifest) = pack.file(MANIFEST).cloned() {
            pack.apply_manifest(&manifest?)?;
        }
        Ok(pack)
    }

    /// As `open`, but it is an error if no level can be read.
    pub fn open_to_play(path: &Path) -> Result<Self, Error> {
        let pack = Self::open(path)?;
        if pack.levels.iter().any(|name| pack.source(name).is_ok()) {
            return Ok(pack);
        }
        let first_fault = pack.levels.iter().find_map(|name| pack.source(name).err());
        let help = "put .toml levels in it, not zips or maps; `jumpnote import` converts a map";
        let empty = Error::new("there is no level in it", help).in_file(path.display());
        Err(first_fault.unwrap_or(empty))
    }

    /// Takes the manifest's name, author and order. Levels that `order` leaves out come last.
    fn apply_manifest(&mut self, source: &Source) -> Result<(), Error> {
        let Manifest {
            name,
            author,
            order,
        } = Manifest::read(source)?;
        let report = Report::new(source);
        // Each level that has no place yet, by its folded name and its real one.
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
                Some(index) => {
                    let (_, level) = rest.remove(index);
                    ordered.push(level);
                }
                None => {
                    self.check_names_could_match(&typed)?;
                    let near = nearest(&typed, rest.iter().map(|(_, level)| level.as_str()));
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
            .chain(rest.into_iter().map(|(_, level)| level))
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

    /// The file of exactly that name, or else one whose `folded` name matches.
    fn file(&self, name: &str) -> Option<&Result<Source, Error>> {
        let exact = self.files.iter().find(|(other, _)| other == name);
        let loose = || {
            self.files
                .iter()
                .find(|(other, _)| folded(other) == folded(name))
        };
        exact.or_else(loose).map(|(_, source)| source)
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
        let source = self.source(name)?;
        let (folder, _) = name.rsplit_once('/').unwrap_or_default();
        Level::read_with(&source, &mut |jump, span| {
            let (message, help) = match joined(folder, jump) {
                Some(inside) if self.file(&inside).is_some() => {
                    return Ok(ProfileSource::Packed(Box::new(self.jump(&inside)?)));
                }
                Some(_) => {
                    self.check_names_could_match(jump)?;
                    (
                        format!("there is no preset called `{jump}`, and no such file in the pack"),
                        Profile::help_for_unknown(jump),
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
        let mut paths = Vec::new();
        if self.path.is_dir() {
            paths.extend(self.files.iter().map(|(name, _)| self.root.join(name)));
        }
        paths.push(self.path.clone());
        paths
    }
}

/// The folder that all of the files are in, if there is one.
fn only_folder<T>(files: &[(String, T)]) -> Option<String> {
    let mut folders = files
        .iter()
        .map(|(name, _)| name.split_once('/').map(|(folder, _)| folder));
    let first = folders.next()??;
    folders
        .all(|folder| folder == Some(first))
        .then(|| first.into())
}
