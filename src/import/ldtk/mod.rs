//! One level of an LDtk project, as a drawing.

mod layers;
mod model;

use std::path::Path;

use model::{Level, Project, World};

use super::drawing::Drawing;
use super::vocabulary::Role;
use super::{Files, parse_json, remark};
use crate::file::{Error, Source};

pub fn read(source: &Source, wanted: Option<&str>, files: &mut Files) -> Result<Drawing, Error> {
    let Project {
        defs,
        levels,
        worlds,
    } = parse_json(source, "LDtk")?;
    let has_worlds = worlds.len() > 1;
    let worlds = [World {
        levels,
        ..World::default()
    }]
    .into_iter()
    .chain(worlds);
    let in_world = |World { identifier, levels }| {
        levels
            .into_iter()
            .map(move |it| (format!("{identifier}/{}", it.identifier), it))
    };
    let mut levels: Vec<_> = worlds.flat_map(in_world).collect();
    let names: Vec<_> = levels
        .iter()
        .map(|(path, it)| if has_worlds { path } else { &it.identifier }.clone())
        .collect();
    if levels.is_empty() {
        return Err(Error::new("the project has no levels", "add one in LDtk"));
    }

    let mut fill = |level: &mut Level| {
        if let (None, Some(relative)) = (&level.layer_instances, &level.external_rel_path) {
            let help =
                "put it back, or in LDtk's project settings stop saving levels to separate files";
            let path = Path::new(&source.name).with_file_name(relative.replace('\\', "/"));
            *level = parse_json(&files.read(&path, "the level is saved in", help)?, "LDtk")?;
        }
        Ok::<_, Error>(())
    };
    let has_start = |level: &Level| {
        let entities = level
            .layer_instances
            .iter()
            .flatten()
            .flat_map(|it| &it.entity_instances);
        let mut names = entities.flat_map(|it| it.tags.iter().flatten().chain([&it.identifier]));
        names.any(|name| Role::of_name(name) == Some(Role::Start))
    };
    let index = match wanted {
        None => levels
            .iter_mut()
            .position(|(_, it)| fill(it).is_ok() && has_start(it))
            .unwrap_or(0),
        Some(name) => {
            let is_named = |(path, it): &(String, Level)| {
                [path, &it.identifier, &it.iid]
                    .iter()
                    .any(|it| it.eq_ignore_ascii_case(name))
            };
            let by_number = || name.parse().ok().filter(|index| *index < levels.len());
            levels
                .iter()
                .position(is_named)
                .or_else(by_number)
                .ok_or_else(|| {
                    Error::new(
                        format!("the project has no level `{name}`"),
                        format!("use a number from 0, or one of {}", names.join(", ")),
                    )
                })?
        }
    };
    let mut level = levels.swap_remove(index).1;
    fill(&mut level)?;
    let has_namesake = levels
        .iter()
        .any(|(_, it)| wanted.is_some_and(|name| it.identifier.eq_ignore_ascii_case(name)));
    let mut drawing = layers::draw(level, &defs)?;
    if names.len() > 1 && (wanted.is_none() || has_namesake) {
        drawing.notes.insert(
            0,
            remark(
                "level",
                format!(
                    "{}; --level chooses among {}",
                    names[index],
                    names.join(", ")
                ),
            ),
        );
    }
    Ok(drawing)
}
