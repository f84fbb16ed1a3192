//! The tilesets and templates that a map names, each read once and only if it is used.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::model::{Template, Tileset};
use super::tmx;
use super::xml::Element;
use crate::file::{Error, Source};
use crate::import::files::{Files, beside, parse_json};
use crate::import::mark::{Content, Marks};

const NEED: &str = "the map needs the tileset or template";
const HELP: &str =
    "put it back, or in Tiled embed the tileset in the map and detach objects from their templates";

/// In either form, whatever the file is called.
pub fn parse<T: DeserializeOwned>(
    source: &Source,
    root: &str,
    from_xml: fn(&Element) -> Result<T, Error>,
) -> Result<T, Error> {
    if source.text.trim_start().starts_with('{') {
        parse_json(source, "Tiled")
    } else {
        from_xml(&Element::parse(source, root)?)
    }
}

pub struct Library<'a> {
    pub files: Files<'a>,
    pub tilesets: HashMap<PathBuf, Rc<Tileset>>,
    pub templates: HashMap<PathBuf, (Rc<Template>, Marks)>,
}

impl Library<'_> {
    /// `entry` is how the file at `user` lists it.
    pub fn tileset(&mut self, entry: &Rc<Tileset>, user: &Path) -> Result<Rc<Tileset>, Error> {
        let Some(relative) = &entry.source else {
            return Ok(Rc::clone(entry));
        };
        let path = beside(user, relative);
        if !self.tilesets.contains_key(&path) {
            let tileset = parse(
                &self.files.read(&path, NEED, HELP)?,
                "tileset",
                tmx::tileset,
            )?;
            self.tilesets.insert(path.clone(), tileset.into());
        }
        Ok(Rc::clone(&self.tilesets[&path]))
    }

    /// With its object's marks, which all its instances share.
    pub fn template(&mut self, path: &Path) -> Result<(Rc<Template>, Marks), Error> {
        if !self.templates.contains_key(path) {
            let template = parse(
                &self.files.read(path, NEED, HELP)?,
                "template",
                tmx::template,
            )?;
            if template.object.template.is_some() {
                let message =
                    "this template is made from a template, which could go on without end";
                return Err(Error::new(message, "detach it in Tiled").in_file(path.display()));
            }
            let marks = template.object.marks(Content::Class)?;
            self.templates.insert(path.into(), (template.into(), marks));
        }
        Ok(self.templates[path].clone())
    }
}
