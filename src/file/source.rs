//! A text file's bytes, decoded however they were saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Error, Report};

const LARGEST_FILE: u64 = 16 << 20;

/// A file's text, with what is needed to write it back in the same form.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// What messages call the file.
    pub name: String,
    pub text: String,
    form: Form,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Form {
    encoding: Encoding,
    has_bom: bool,
    /// Lines end in a lone carriage return, which TOML does not allow.
    bare_returns: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Encoding {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text: String = text.into();
        let has_bom = text.starts_with('\u{feff}');
        if has_bom {
            text = text.trim_start_matches('\u{feff}').to_owned();
        }
        let bare_returns = text.contains('\r') && !text.contains('\n');
        if bare_returns {
            text = text.replace('\r', "\n");
        }
        Self { name: name.into(), text, form: Form { has_bom, bare_returns, ..Form::default() } }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|cause| unreadable(&name, path, &cause))?;
        Self::read_from(&name, file)
    }

    pub fn read_from(name: &str, reader: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let outcome = reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes);
        outcome.map_err(|cause| unreadable(name, Path::new(name), &cause))?;
        if bytes.len() as u64 > LARGEST_FILE {
            let help = "check that this is the right file, or split it up";
            return Err(
                Error::new("the file is larger than the limit of 16 MiB", help).in_file(name)
            );
        }
        Self::decode(name, &bytes)
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let encoding = match bytes {
            [0xff, 0xfe, ..] | [1..=255, 0, _, 0, ..] => Encoding::Utf16Little,
            [0xfe, 0xff, ..] | [0, 1..=255, 0, _, ..] => Encoding::Utf16Big,
            _ => Encoding::Utf8,
        };
        let (text, is_whole) = match encoding {
            Encoding::Utf8 => match bytes.utf8_chunks().next() {
                Some(chunk) => (chunk.valid().to_owned(), chunk.invalid().is_empty()),
                None => (String::new(), true),
            },
            Encoding::Utf16Little => decode_utf16(bytes, u16::from_le_bytes),
            Encoding::Utf16Big => decode_utf16(bytes, u16::from_be_bytes),
        };
        let mut source = Self::new(name, text);
        source.form.encoding = encoding;
        let end = source.text.len();
        match source.text.find('\0').or((!is_whole).then_some(end)) {
            None => Ok(source),
            Some(at) => Err(Report::new(&source).fatal(
                at..at,
                "from here on, the file is not UTF-8 or UTF-16 text",
                "save it as plain text in the UTF-8 encoding",
            )),
        }
    }

    /// The text in the encoding that it was read from.
    pub fn to_bytes(&self) -> Vec<u8> {
        let bom = self.form.has_bom.then_some('\u{feff}');
        let line_end = |c| if c == '\n' && self.form.bare_returns { '\r' } else { c };
        let text: String = bom.into_iter().chain(self.text.chars().map(line_end)).collect();
        match self.form.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The text up to the first fault, and whether there was none.
fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text: String =
        char::decode_utf16(pairs.iter().copied().map(unit)).map_while(Result::ok).collect();
    let is_whole = odd_byte.is_empty() && text.encode_utf16().count() == pairs.len();
    (text, is_whole)
}

fn unreadable(name: &str, path: &Path, cause: &io::Error) -> Error {
    let error = match cause.kind() {
        _ if path.is_dir() => Error::new("this is a folder", "name a file inside it"),
        io::ErrorKind::NotFound => {
            Error::new("there is no such file", "check the spelling, and the folder you are in")
        }
        _ => Error::new(format!("cannot read the file: {cause}"), "check its permissions"),
    };
    error.in_file(name)
}
