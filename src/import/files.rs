//! Reading a map's file, and the other files that it names.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::file::{Error, Report, Source};

const MOST_FILES: usize = 2000;
const MOST_MEBIBYTES: usize = 64;

/// The tilesets, templates and levels that have been asked for so far.
pub struct Files<'a> {
    tried: &'a mut Vec<PathBuf>,
    bytes: usize,
}

impl<'a> Files<'a> {
    pub fn new(tried: &'a mut Vec<PathBuf>) -> Self {
        Self { tried, bytes: 0 }
    }

    /// `need` begins the message for one that is missing.
    pub fn read(&mut self, path: &Path, need: &str, help: &str) -> Result<Source, Error> {
        if self.tried.len() > MOST_FILES || self.bytes > MOST_MEBIBYTES << 20 {
            let message =
                format!("a map may name {MOST_FILES} files, of {MOST_MEBIBYTES} MiB in all");
            return Err(Error::new(
                message,
                "split it, or choose a level with --level",
            ));
        }
        self.tried.push(path.to_owned());
        if !path.is_file() {
            let message = format!("{need} {}, which is missing", path.display());
            return Err(Error::new(message, help));
        }
        let source = Source::read(path)?;
        self.bytes += source.text.len();
        Ok(source)
    }
}

pub fn parse_json<T: DeserializeOwned>(source: &Source, editor: &str) -> Result<T, Error> {
    serde_json::from_str(&source.text).map_err(|fault| {
        let lines_before = source
            .text
            .split_inclusive('\n')
            .take(fault.line().saturating_sub(1));
        let at = lines_before.map(str::len).sum::<usize>() + fault.column().saturating_sub(1);
        let message = format!("cannot read this {editor} file: {fault}");
        let help = format!("open it in {editor} and save it again, or mend it at this place");
        Report::new(source).fatal(at..at + 1, message, help)
    })
}

/// The file that `file` names by a `relative` path, with either kind of slash.
pub fn beside(file: &Path, relative: &str) -> PathBuf {
    file.with_file_name(relative.replace('\\', "/"))
}

/// A file's name without its ending, with either kind of slash.
pub fn stem(path: &str) -> String {
    let path = PathBuf::from(path.replace('\\', "/"));
    path.file_stem().unwrap_or_default().display().to_string()
}
