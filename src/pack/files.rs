//! The files of a folder or a zip, read within limits and without leaving it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::file::{Error, Source, ending, is_junk};

const MOST_ENTRIES: usize = 5000;
pub const MOST_FILES: usize = 250;
const MOST_TEXT_BYTES: u64 = 8 << 20;
const LARGEST_ZIP_BYTES: u64 = 32 << 20;
const MOST_FOLDER_DEPTH: usize = 8;

/// Names are from the top of the folder or the zip, with `/` between their parts.
#[derive(Default)]
pub struct Files {
    pub toml: Vec<(String, Result<Source, Error>)>,
    pub others: Vec<String>,
    /// Whether a zip has names that are not UTF-8. It does not say what they are, so they may be misread.
    pub has_names_in_code_page: bool,
    entries: usize,
    bytes: u64,
}

fn past_limit(limit: impl std::fmt::Display) -> Error {
    Error::new(
        format!("a pack may have {limit} at most"),
        "take out what is not needed, or split it",
    )
}

fn check_depth(name: &str) -> Result<(), Error> {
    if name.matches('/').count() > MOST_FOLDER_DEPTH {
        return Err(past_limit(format!("folders {MOST_FOLDER_DEPTH} deep")));
    }
    Ok(())
}

impl Files {
    pub fn of(path: &Path) -> Result<Self, Error> {
        let mut files = Self::default();
        let outcome = if path.is_dir() {
            files.walk(path, "")
        } else {
            files.unzip(path)
        };
        outcome
            .map(|()| files)
            .map_err(|error| error.in_file(path.display()))
    }

    fn count_entries(&mut self, more: usize) -> Result<(), Error> {
        self.entries += more;
        if self.entries > MOST_ENTRIES {
            return Err(past_limit(format!("{MOST_ENTRIES} files and folders")));
        }
        Ok(())
    }

    /// Lists a file, and if it is TOML, opens and reads it. One that cannot be read is listed with its
    /// error; only a broken limit or a repeated name fails the whole pack.
    fn add<R: Read>(
        &mut self,
        pack: &Path,
        name: String,
        open: impl FnOnce() -> Result<R, Error>,
    ) -> Result<(), Error> {
        check_depth(&name)?;
        let name = name.replace(char::is_control, "\u{fffd}");
        if ending(name.as_ref()) != "toml" {
            self.others.push(name);
            return Ok(());
        }
        if self.toml.iter().any(|(other, _)| *other == name) {
            let message = format!("two of its entries are both `{name}`");
            return Err(Error::new(
                message,
                "unzip it, keep the right one, and zip it again",
            ));
        }
        if self.toml.len() == MOST_FILES {
            return Err(past_limit(format!("{MOST_FILES} levels and jumps")));
        }
        let shown = pack.join(&name).display().to_string();
        let mut bytes = Vec::new();
        // A zip may understate a size, so only what is read counts.
        let mut read = |reader: R| {
            reader
                .take(MOST_TEXT_BYTES - self.bytes + 1)
                .read_to_end(&mut bytes)
        };
        let outcome = open().and_then(|reader| read(reader).map_err(unreadable));
        self.bytes += bytes.len() as u64;
        if self.bytes > MOST_TEXT_BYTES {
            return Err(past_limit("8 MiB of levels and jumps"));
        }
        let source = outcome.and_then(|_| Source::decode(&shown, &bytes));
        self.toml
            .push((name, source.map_err(|error| error.in_file(shown))));
        Ok(())
    }

    fn walk(&mut self, pack: &Path, within: &str) -> Result<(), Error> {
        check_depth(within)?;
        for entry in fs::read_dir(pack.join(within)).map_err(unreadable)? {
            self.count_entries(1)?;
            let entry = entry.map_err(unreadable)?;
            let part = entry.file_name();
            let kind = entry.file_type().map_err(unreadable)?;
            if is_junk(&part.to_string_lossy()) {
                continue;
            }
            let name = format!("{within}{}", part.display());
            if kind.is_dir() {
                self.walk(pack, &(name + "/"))?;
            } else {
                self.add(pack, name, || {
                    if kind.is_file() {
                        File::open(entry.path()).map_err(unreadable)
                    } else {
                        Err(not_a_file())
                    }
                })?;
            }
        }
        Ok(())
    }

    fn unzip(&mut self, pack: &Path) -> Result<(), Error> {
        let file = Source::open(pack)?;
        if file
            .metadata()
            .is_ok_and(|about| about.len() > LARGEST_ZIP_BYTES)
        {
            return Err(past_limit("32 MiB as a zip"));
        }
        let damaged = |cause: zip::result::ZipError| {
            let help = "fetch it again, or zip it again with no password and the usual compression";
            Error::new(format!("cannot read the zip: {cause}"), help)
        };
        let mut zip = zip::ZipArchive::new(io::BufReader::new(file)).map_err(damaged)?;
        self.count_entries(zip.len())?;
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(damaged)?;
            // macOS writes UTF-8 without saying so.
            let name = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.to_owned(),
                Err(_) => {
                    self.has_names_in_code_page = true;
                    without_false_folders(&entry.name().map_err(damaged)?)
                }
            };
            // Old Windows tools write backslashes.
            let name = name.replace('\\', "/");
            let is_link = entry.is_symlink();
            drop(entry);
            let Some(inside) = joined("", &name) else {
                let message = format!("the zip names `{name}`, which is outside it");
                return Err(Error::new(message, "zip the pack's folder by itself"));
            };
            if !name.ends_with('/') && !inside.split('/').any(is_junk) {
                self.add(pack, inside, || {
                    if is_link {
                        Err(not_a_file())
                    } else {
                        zip.by_index(index).map_err(damaged)
                    }
                })?;
            }
        }
        Ok(())
    }
}

/// Replaces each backslash that follows a non-ASCII character. In encodings such as Shift JIS, that
/// byte can be the second half of a letter, and must not be taken to end a folder's name.
fn without_false_folders(name: &str) -> String {
    let before = [' '].into_iter().chain(name.chars());
    let letters = name
        .chars()
        .zip(before)
        .map(|(letter, before)| match letter {
            '\\' if !before.is_ascii() => char::REPLACEMENT_CHARACTER,
            _ => letter,
        });
    letters.collect()
}

fn unreadable(cause: io::Error) -> Error {
    Error::new(
        format!("cannot read it: {cause}"),
        "check its permissions, or fetch it again",
    )
}

fn not_a_file() -> Error {
    Error::new(
        "this is a link or a device, which a pack may not hold",
        "put the file itself here",
    )
}

/// Where `relative` leads from the `folder` of a pack, unless that is out of the pack.
pub fn joined(folder: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<_> = folder.split_terminator('/').collect();
    if relative.starts_with(['/', '\\']) || relative.get(1..2) == Some(":") {
        return None;
    }
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
