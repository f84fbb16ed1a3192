//! A checksum inside each file that a command generates.
//!
//! It tells an untouched file, which may be replaced, from one that somebody wrote or has changed.

use std::fs;
use std::hash::Hasher;
use std::path::Path;

use super::write::is_descriptor;

/// Stands where the checksum will go, in a comment or a string.
pub const PLACEHOLDER: &str = "Jumpnote checksum 0000000000000000";
const LABEL: &str = "Jumpnote checksum ";

/// The text with its placeholders filled in.
pub fn sign(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    // Line by line, as version control may change the line ends.
    for line in text.lines() {
        hasher.write(line.as_bytes());
        hasher.write_u8(b'\n');
    }
    text.replace(PLACEHOLDER, &format!("{LABEL}{:016x}", hasher.finish()))
}

/// Whether the text is just as `sign` gave it.
fn is_signed(text: &str) -> bool {
    let Some(start) = text.rfind(LABEL) else {
        return false;
    };
    let checksum = text.get(start..start + PLACEHOLDER.len());
    checksum.is_some_and(|checksum| sign(&text.replace(checksum, PLACEHOLDER)) == text)
}

/// No command writes a file of more bytes than this, so a larger one need not be read.
const LARGEST_OUTPUT: u64 = 256 << 20;

/// Whether it is an ordinary file that Jumpnote wrote, and that nobody has changed since.
pub fn is_ours(path: &Path) -> bool {
    let could_be = |about: fs::Metadata| about.is_file() && about.len() <= LARGEST_OUTPUT;
    path.metadata().is_ok_and(could_be)
        && fs::read_to_string(path).is_ok_and(|text| is_signed(&text))
}

/// Whether writing to `path` would destroy nobody's work: it is missing, empty, a device or a pipe,
/// or an unchanged file of ours.
pub fn may_replace(path: &Path) -> bool {
    let has_content = path
        .metadata()
        .is_ok_and(|about| about.is_file() && about.len() > 0);
    !has_content || is_descriptor(path) || is_ours(path)
}
