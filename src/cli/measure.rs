//! `jumpnote measure`.

use super::arguments::Measure;
use super::output;
use super::targets::{self, Targets};
use crate::analysis::engines::{Engine, Export, USUAL_PIXELS_PER_TILE};
use crate::analysis::export::as_json;
use crate::analysis::figures::FIGURES;
use crate::analysis::measure::Measurements;
use crate::file::{Error, ending, one_line, write_making_folder};
use crate::profile::Profile;
use crate::sketch::figures::jump_picture;

pub fn measure(options: &Measure) -> Result<(), Error> {
    let profiles = options
        .profiles
        .iter()
        .map(Profile::load)
        .collect::<Result<Vec<_>, _>>()?;
    let engine = chosen_engine(options);
    if engine.is_some() && profiles.len() > 1 {
        return Err(Error::new(
            "a class holds one jump",
            "name one profile with --engine",
        ));
    }
    // A class goes to standard output unless a file is named.
    let export = options.export.clone().or(engine.map(|_| "-".into()));
    let is_project = engine.is_some_and(|engine| engine.ending().is_none());
    if is_project
        && export
            .as_deref()
            .is_some_and(|path| targets::is_stdout(path) || path.is_file())
    {
        return Err(Error::new(
            "a project is a folder of files",
            "name the folder with --export FOLDER",
        ));
    }
    let exported_file = export
        .as_deref()
        .map(|path| engine.map_or(path.into(), |engine| engine.class_path(path)));
    let targets = Targets::check(
        options.svg.iter().chain(&exported_file),
        &options.profiles,
        options.force,
    )?;
    let jumps = profiles
        .iter()
        .map(|profile| Measurements::at_rate(profile, options.hz))
        .collect::<Result<Vec<_>, _>>()?;
    if let Some(path) = &options.svg {
        targets::save(path, &jump_picture(&jumps))?;
    }
    match (&export, engine) {
        (None, _) => {}
        (Some(path), None) => targets::save(path, &as_json(profiles.iter().zip(&jumps)))?,
        (Some(path), Some(engine)) => {
            let export = Export {
                engine,
                profile: &profiles[0],
                hz: options.hz,
                pixels_per_tile: USUAL_PIXELS_PER_TILE,
            };
            for (file, text) in export.missing_project_files(path) {
                write_making_folder(&file, text.as_bytes())?;
            }
            targets::save(&engine.class_path(path), &export.class())?;
        }
    }
    if targets.use_stdout {
        return Ok(());
    }
    output::print(&if options.json {
        output::json(&jumps)
    } else {
        table(&jumps)
    })
}

/// The one that `--engine` names, or else the one whose classes end as the `--export` file does.
fn chosen_engine(options: &Measure) -> Option<Engine> {
    let named_ending = options.export.as_deref().map(ending);
    let mut engines = [Engine::Godot, Engine::Csharp].into_iter();
    let implied = engines.find(|engine| engine.ending() == named_ending.as_deref());
    options.engine.or(implied)
}

fn table(jumps: &[Measurements]) -> String {
    let row = |label: &str, unit: &str, cell: &dyn Fn(&Measurements) -> String| {
        let cells = jumps.iter().map(|jump| {
            format!(
                "  {:>width$}",
                cell(jump),
                width = jump.name.chars().count().max(8)
            )
        });
        format!("{label:<19}{unit:<9}{}\n", cells.collect::<String>())
    };
    let heading = row(&format!("at {} Hz", jumps[0].hz), "", &|jump| {
        one_line(&jump.name)
    });
    heading
        + &FIGURES
            .iter()
            .filter(|figure| jumps.iter().any(|jump| figure.applies_to(jump)))
            .map(|figure| row(figure.label, figure.unit, &|jump| figure.shown(jump)))
            .collect::<String>()
}
