//! Writing a pack's manifest, and its zip.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::{SimpleFileOptions, ZipWriter};

use super::manifest::FORMAT;
use super::{MANIFEST, Pack};
use crate::file::{Error, edit_toml, quoted, set_value, write_making_folder};

impl Pack {
    /// Makes `folder` a pack of that name.
    pub fn start(folder: &Path, name: &str) -> Result<(), Error> {
        let text = format!("format = {FORMAT}\nname = {}\n", quoted(name));
        write_making_folder(&folder.join(MANIFEST), text.as_bytes())
    }

    /// The text of `pack.toml`, brought up to date, with its comments kept.
    fn manifest(&self) -> String {
        let old = self
            .source(MANIFEST)
            .map_or(format!("format = {FORMAT}\n"), |source| source.text);
        let order: String = self
            .levels
            .iter()
            .map(|level| format!("  {},\n", quoted(level)))
            .collect();
        edit_toml(&old, |document| {
            set_value(document.as_table_mut(), "name", &quoted(&self.name));
            if self.author.is_some() || document.contains_key("author") {
                let author = self.author.as_deref().unwrap_or("");
                set_value(document.as_table_mut(), "author", &quoted(author));
            }
            set_value(document.as_table_mut(), "order", &format!("[\n{order}]"));
        })
    }

    /// Saves its name, its author and its order.
    pub fn save_manifest(&self) -> Result<(), Error> {
        write_making_folder(&self.root.join(MANIFEST), self.manifest().as_bytes())
    }

    /// Each level and jump that can be read, with its text.
    pub fn texts(&self) -> Vec<(&str, String)> {
        let names = self.levels.iter().chain(&self.jumps);
        names
            .filter_map(|name| Some((name.as_str(), self.source(name).ok()?.text)))
            .collect()
    }

    /// Writes the pack as a zip.
    pub fn export(&self, to: &Path) -> Result<(), Error> {
        let files = [(MANIFEST, self.manifest())]
            .into_iter()
            .chain(self.texts());
        let zipped = || {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, text) in files {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(text.as_bytes())?;
            }
            zip.finish()
        };
        let refusal =
            |cause| Error::new(format!("cannot make the zip: {cause}"), "rename the file");
        write_making_folder(to, zipped().map_err(refusal)?.get_ref())
    }
}
