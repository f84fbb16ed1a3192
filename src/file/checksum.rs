//! A checksum inside each file that a command generates.
//!
//! It tells an untouched file, which may be replaced, from one that somebody wrote or has changed.

use std::hash::Hasher;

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
pub fn is_signed(text: &str) -> bool {
    let Some(start) = text.rfind(LABEL) else {
        return false;
    };
    let checksum = text.get(start..start + PLACEHOLDER.len());
    checksum.is_some_and(|checksum| sign(&text.replace(checksum, PLACEHOLDER)) == text)
}
