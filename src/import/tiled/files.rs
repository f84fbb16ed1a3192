//! The tilesets and templates that a map names, each read once and only if it is used.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::model::{Template, Tileset};
use super::xml::Element;
use crate::file::{Error, Source};
use crate::import::{Files, parse_json};

/// In either form, whatever the file is called.
pub fn parse<T: DeserializeOwned>(
    source: &Source,
    root: &str,
    from_xml: impl Fn(&Element) -> Result<T, Error>,
) -> Result<T, Error> {
    match source.text.trim_start().starts_with('{') {
        true => parse_json(source, "Tiled"),
        false => from_xml(&Element::parse(source, root)?),
    }
}

pub struct Library<'a, 'b> {
    pub files: &'a mut Files<'b>,
    pub tilesets: HashMap<PathBuf, Rc<Tileset>>,
    pub templates: HashMap<PathBuf, Rc<Template>>,
}

pub fn beside(file: &Path, relative: &str) -> PathBuf {
    file.with_file_name(relative.replace('\\', "/"))
}

impl Library<'_, '_> {
    fn read(&mut self, path: &Path) -> Result<Source, Error> {
        let help = "put it back, or in Tiled embed the tileset in the map and detach objects from their templates";
        self.files
            .read(path, "the map needs the tileset or template", help)
    }

    /// `entry` is how the file at `user` lists it.
    pub fn tileset(&mut self, entry: &Rc<Tileset>, user: &Path) -> Result<Rc<Tileset>, Error> {
        let Some(path) = entry.source.as_ref().map(|source| beside(user, source)) else {
            return Ok(Rc::clone(entry));
        };
        if !self.tilesets.contains_key(&path) {
            let tileset = parse(&self.read(&path)?, "tileset", |root| root.tileset())?;
            self.tilesets.insert(path.clone(), tileset.into());
        }
        Ok(Rc::clone(&self.tilesets[&path]))
    }

    pub fn template(&mut self, path: &Path) -> Result<Rc<Template>, Error> {
        if !self.templates.contains_key(path) {
            let template: Template = parse(&self.read(path)?, "template", |root| root.template())?;
            if template.object.template.is_some() {
                let message =
                    "this template is made from a template, which could go on without end";
                return Err(Error::new(message, "detach it in Tiled").in_file(path.display()));
            }
            self.templates.insert(path.into(), template.into());
        }
        Ok(Rc::clone(&self.templates[path]))
    }
}
