//! `jumpnote measure`.

use super::arguments::Measure;
use super::output;
use super::targets::{self, Targets};
use crate::analysis::export::{Engine, as_json};
use crate::analysis::figures::FIGURES;
use crate::analysis::measure::Measurements;
use crate::file::{Error, ending};
use crate::profile::Profile;
use crate::sketch::figures::jump_picture;

pub fn measure(options: &Measure) -> Result<(), Error> {
    let profiles = options
        .profiles
        .iter()
        .map(Profile::load)
        .collect::<Result<Vec<_>, _>>()?;
    let engine = options.engine.or_else(|| {
        Engine::ALL.into_iter().find(|it| {
            options
                .export
                .as_deref()
                .is_some_and(|path| ending(path) == it.ending())
        })
    });
    if engine.is_some() && profiles.len() > 1 {
        return Err(Error::new(
            "a class holds one jump",
            "name one profile with --engine",
        ));
    }
    let export = options.export.clone().or(engine.map(|_| "-".into()));
    let targets = Targets::check(
        options.svg.iter().chain(&export),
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
    if let Some(path) = &export {
        let stem = path
            .file_stem()
            .filter(|_| !targets::is_stdout(path))
            .unwrap_or("jump".as_ref());
        let text = match engine {
            Some(engine) => engine.class(&profiles[0], options.hz, &stem.to_string_lossy()),
            None => as_json(profiles.iter().zip(&jumps)),
        };
        targets::save(path, &text)?;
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
        jump.name.replace(char::is_control, " ")
    });
    heading
        + &FIGURES
            .iter()
            .filter(|figure| jumps.iter().any(|jump| figure.applies_to(jump)))
            .map(|figure| row(figure.label, figure.unit, &|jump| figure.shown(jump)))
            .collect::<String>()
}
