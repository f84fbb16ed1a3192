//! The levels of an LDtk project, as drawings.

mod layers;
mod model;

use std::path::Path;

use model::{Definitions, Level};

use super::drawing::Drawing;
use super::files::{Files, beside, parse_json};
use super::role::Role;
use crate::file::{Error, Source};

pub struct Project<'a> {
    path: &'a Path,
    files: Files<'a>,
    definitions: Definitions,
    /// Each with its name as `world/level`.
    pub levels: Vec<(String, Level)>,
    has_worlds: bool,
}

impl<'a> Project<'a> {
    pub fn read(source: &'a Source, files: Files<'a>) -> Result<Self, Error> {
        let project: model::Project = parse_json(source, "LDtk")?;
        let has_worlds = project.worlds.len() > 1;
        let named = |world: &str, level: Level| (format!("{world}/{}", level.identifier), level);
        let mut levels: Vec<_> = project
            .levels
            .into_iter()
            .map(|level| named("", level))
            .collect();
        for world in project.worlds {
            levels.extend(
                world
                    .levels
                    .into_iter()
                    .map(|level| named(&world.identifier, level)),
            );
        }
        if levels.is_empty() {
            return Err(Error::new("the project has no levels", "add one in LDtk"));
        }
        Ok(Self {
            path: source.name.as_ref(),
            files,
            definitions: project.defs,
            levels,
            has_worlds,
        })
    }

    /// The `wanted` level, or else the first that has a start.
    pub fn draw_wanted(&mut self, wanted: Option<&str>) -> Result<Drawing, Error> {
        let index = match wanted {
            Some(wanted) => self.index_of(wanted)?,
            None => self.load_until_start().unwrap_or(0),
        };
        let mut drawing = self.draw(index)?;
        let could_be_meant = self.levels.iter().filter(|(_, level)| {
            wanted.is_none_or(|name| level.identifier.eq_ignore_ascii_case(name))
        });
        if could_be_meant.count() > 1 {
            let names = self.names();
            drawing.level_among = Some((names[index].clone(), names));
        }
        Ok(drawing)
    }

    pub fn draw(&mut self, index: usize) -> Result<Drawing, Error> {
        self.load(index)?;
        let (_, level) = &self.levels[index];
        layers::draw(level, &self.definitions)
    }

    fn names(&self) -> Vec<String> {
        let names = self.levels.iter().map(|(path, level)| {
            if self.has_worlds {
                path
            } else {
                &level.identifier
            }
        });
        names.cloned().collect()
    }

    fn index_of(&self, wanted: &str) -> Result<usize, Error> {
        let by_name = self.levels.iter().position(|(path, level)| {
            [path, &level.identifier, &level.iid]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(wanted))
        });
        match by_name.or(wanted.parse().ok()) {
            Some(index) if index < self.levels.len() => Ok(index),
            _ => {
                let help = format!("use a number from 0, or one of {}", self.names().join(", "));
                Err(Error::new(
                    format!("the project has no level `{wanted}`"),
                    help,
                ))
            }
        }
    }

    /// Gives the index of the first level that can be read and has a start.
    fn load_until_start(&mut self) -> Option<usize> {
        (0..self.levels.len()).find(|&index| self.load(index).is_ok_and(has_start))
    }

    /// Reads the level's own file, if it has one and that has not been read.
    fn load(&mut self, index: usize) -> Result<&Level, Error> {
        let (_, level) = &mut self.levels[index];
        if let (None, Some(relative)) = (&level.layer_instances, &level.external_rel_path) {
            let help =
                "put it back, or in LDtk's project settings stop saving levels to separate files";
            let source =
                self.files
                    .read(&beside(self.path, relative), "the level is saved in", help)?;
            *level = parse_json(&source, "LDtk")?;
        }
        Ok(level)
    }
}

fn has_start(level: &Level) -> bool {
    let mut names = level
        .entities()
        .flat_map(|entity| entity.tags.iter().flatten().chain([&entity.identifier]));
    names.any(|name| Role::of_name(name) == Some(Role::Start))
}
