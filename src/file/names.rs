//! The names of files: which to pass over, their order, and making new ones.

#[cfg(feature = "window")]
use std::path::{Path, PathBuf};

/// Whether one part of a path names a hidden file, or one that an operating system leaves behind.
pub fn is_junk(part: &str) -> bool {
    part.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&part)
}

/// A sort key that puts `level 2` before `level 10`.
pub fn natural_order(name: &str) -> Vec<(String, u64)> {
    let letters: Vec<_> = name.to_lowercase().chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: String| run.parse().map_or((run, 0), |number| ("0".into(), number));
    runs.map(String::from_iter).map(key).collect()
}

#[cfg(feature = "window")]
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    names.retain(|name| !is_junk(&name.to_string_lossy()));
    names.sort_by_cached_key(|name| natural_order(&name.to_string_lossy()));
    names.into_iter().map(|name| folder.join(name)).collect()
}

/// `stem.ending`, `stem-2.ending` and so on. With no ending, there is no dot.
#[cfg(feature = "window")]
pub fn numbered(stem: &str, ending: &str) -> impl Iterator<Item = String> {
    let dot = if ending.is_empty() { "" } else { "." };
    (1_u32..).map(move |number| match number {
        1 => format!("{stem}{dot}{ending}"),
        _ => format!("{stem}-{number}{dot}{ending}"),
    })
}

#[cfg(feature = "window")]
pub fn fresh_path(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    numbered(stem, ending)
        .map(|name| folder.join(name))
        .find(|path| !path.exists())
        .unwrap_or_default()
}

/// A name that any system allows for a file.
#[cfg(feature = "window")]
pub fn file_stem_for(name: &str) -> String {
    let words: Vec<_> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let stem: String = words.join("-").to_lowercase().chars().take(40).collect();
    match (stem.as_str(), stem.strip_suffix(char::is_numeric)) {
        ("", _) => "untitled".into(),
        // Windows keeps these for devices.
        ("con" | "prn" | "aux" | "nul", _) | (_, Some("com" | "lpt")) => stem + "-1",
        _ => stem,
    }
}

#[cfg(all(test, feature = "window"))]
mod tests {
    #[test]
    fn a_stem_is_never_empty_or_a_device() {
        let stems = ["Rainy days!", "?", "Aux", "COM1", "com", "lpt12"].map(super::file_stem_for);
        assert_eq!(
            stems,
            ["rainy-days", "untitled", "aux-1", "com1-1", "com", "lpt12"]
        );
    }
}
