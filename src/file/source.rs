//! A text file's bytes, decoded however they were saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{Error, Report};

const LARGEST_FILE: u64 = 16 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// What messages call the file.
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl AsRef<str>) -> Self {
        let text = text.as_ref().trim_start_matches('\u{feff}');
        // TOML does not allow lines that end in a lone carriage return.
        let text = if text.contains('\n') {
            text.to_owned()
        } else {
            text.replace('\r', "\n")
        };
        Self {
            name: name.into(),
            text,
        }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::read_from(&path.display().to_string(), Self::open(path)?)
    }

    pub fn open(path: &Path) -> Result<File, Error> {
        File::open(path).map_err(|cause| unreadable(&path.display().to_string(), path, &cause))
    }

    pub fn read_from(name: &str, reader: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let outcome = reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes);
        outcome.map_err(|cause| unreadable(name, Path::new(name), &cause))?;
        if bytes.len() as u64 > LARGEST_FILE {
            let help = "check that this is the right file, or split it up";
            return Err(
                Error::new("the file is larger than the limit of 16 MiB", help).in_file(name),
            );
        }
        Self::decode(name, &bytes)
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        // Release 1.0 could save UTF-16 with no byte order mark. A mark overrides this.
        let encoding = match bytes {
            [1..=255, 0, _, 0, ..] => UTF_16LE,
            [0, 1..=255, 0, _, ..] => UTF_16BE,
            _ => UTF_8,
        };
        let (text, _, is_malformed) = encoding.decode(bytes);
        let source = Self::new(name, text);
        match source
            .text
            .find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER))
        {
            None => Ok(source),
            Some(at) => Err(Report::new(&source).fatal(
                at..at,
                "from here on, the file is not UTF-8 or UTF-16 text",
                "save it as plain text in the UTF-8 encoding",
            )),
        }
    }
}

/// What follows the last dot of a file's name, in lower case.
pub fn ending(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn unreadable(name: &str, path: &Path, cause: &io::Error) -> Error {
    let error = match cause.kind() {
        _ if path.is_dir() => Error::new("this is a folder", "name a file inside it"),
        io::ErrorKind::NotFound => Error::new(
            "there is no such file",
            "check the spelling, and the folder you are in",
        ),
        _ => Error::new(
            format!("cannot read the file: {cause}"),
            "check its permissions",
        ),
    };
    error.in_file(name)
}
