//! The levels of an LDtk project, as drawings.

mod fields;
mod layers;
mod model;

use std::path::PathBuf;

use model::{Definitions, Level, World};

use super::drawing::Drawing;
use super::measures::Measures;
use super::role::Role;
use super::{Files, parse_json};
use crate::file::{Error, Source};

pub struct Project {
    path: PathBuf,
    definitions: Definitions,
    /// Each with its name as `world/level`.
    levels: Vec<(String, Level)>,
    has_worlds: bool,
    measures: Measures,
}

impl Project {
    pub fn read(source: &Source, measures: Measures) -> Result<Self, Error> {
        let project: model::Project = parse_json(source, "LDtk")?;
        let has_worlds = project.worlds.len() > 1;
        let only_world = World {
            levels: project.levels,
            ..World::default()
        };
        let mut levels = Vec::new();
        for world in [only_world].into_iter().chain(project.worlds) {
            for level in world.levels {
                levels.push((format!("{}/{}", world.identifier, level.identifier), level));
            }
        }
        if levels.is_empty() {
            return Err(Error::new("the project has no levels", "add one in LDtk"));
        }
        Ok(Self {
            path: source.name.clone().into(),
            definitions: project.defs,
            levels,
            has_worlds,
            measures,
        })
    }

    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    fn names(&self) -> Vec<String> {
        let name = |(path, level): &(String, Level)| {
            if self.has_worlds {
                path
            } else {
                &level.identifier
            }
            .clone()
        };
        self.levels.iter().map(name).collect()
    }

    /// The index of the `wanted` level, or else of the first that has a start.
    pub fn choose(&mut self, wanted: Option<&str>, files: &mut Files) -> Result<usize, Error> {
        let Some(wanted) = wanted else {
            let first_with_start = (0..self.levels.len()).find(|index| {
                self.load(*index, files).is_ok() && has_start(&self.levels[*index].1)
            });
            return Ok(first_with_start.unwrap_or(0));
        };
        let is_named = |(path, level): &(String, Level)| {
            [path, &level.identifier, &level.iid]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(wanted))
        };
        let by_number = wanted
            .parse()
            .ok()
            .filter(|index| *index < self.levels.len());
        self.levels
            .iter()
            .position(is_named)
            .or(by_number)
            .ok_or_else(|| {
                let help = format!("use a number from 0, or one of {}", self.names().join(", "));
                Error::new(format!("the project has no level `{wanted}`"), help)
            })
    }

    /// The level's name and those of all, unless it is the only one that `wanted` could mean.
    pub fn choice_among(
        &self,
        index: usize,
        wanted: Option<&str>,
    ) -> Option<(String, Vec<String>)> {
        let could_be_meant = |(_, level): &&(String, Level)| {
            wanted.is_none_or(|name| level.identifier.eq_ignore_ascii_case(name))
        };
        let names = self.names();
        (self.levels.iter().filter(could_be_meant).count() > 1)
            .then(|| (names[index].clone(), names))
    }

    /// Reads the level's own file, if it has one and that has not been read.
    fn load(&mut self, index: usize, files: &mut Files) -> Result<(), Error> {
        let (_, level) = &mut self.levels[index];
        if let (None, Some(relative)) = (&level.layer_instances, &level.external_rel_path) {
            let help =
                "put it back, or in LDtk's project settings stop saving levels to separate files";
            let path = self.path.with_file_name(relative.replace('\\', "/"));
            *level = parse_json(&files.read(&path, "the level is saved in", help)?, "LDtk")?;
        }
        Ok(())
    }

    pub fn draw(&mut self, index: usize, files: &mut Files) -> Result<Drawing, Error> {
        self.load(index, files)?;
        layers::draw(
            &self.levels[index].1,
            &self.definitions,
            self.measures.clone(),
        )
    }
}

fn has_start(level: &Level) -> bool {
    let entities = level
        .layer_instances
        .iter()
        .flatten()
        .flat_map(|layer| &layer.entity_instances);
    let mut names =
        entities.flat_map(|entity| entity.tags.iter().flatten().chain([&entity.identifier]));
    names.any(|name| Role::of_name(name) == Some(Role::Start))
}
