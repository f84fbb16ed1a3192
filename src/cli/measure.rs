//! `jumpnote measure`.

use serde_json::{Map, Value, json};

use super::arguments::Measure;
use super::output;
use super::targets::{self, Targets};
use crate::analysis::measure::{FIGURES, Measurements};
use crate::analysis::trace::six_decimals;
use crate::file::Error;
use crate::profile::{Profile, SETTINGS};
use crate::sketch::figures::jump_picture;

const EXPORT_FORMAT: u32 = 1;

pub fn measure(options: &Measure) -> Result<(), Error> {
    let profiles = options.profiles.iter().map(Profile::load).collect::<Result<Vec<_>, _>>()?;
    let targets = Targets::check(options.svg.iter().chain(&options.export), &options.profiles)?;
    let jumps = profiles
        .iter()
        .map(|profile| Measurements::at_rate(profile, options.hz))
        .collect::<Result<Vec<_>, _>>()?;
    if let Some(path) = &options.svg {
        targets::save(path, &jump_picture(&jumps))?;
    }
    if let Some(path) = &options.export {
        let exports: Vec<_> =
            profiles.iter().zip(&jumps).map(|(profile, jump)| export(profile, jump)).collect();
        targets::save(path, &output::json(&exports))?;
    }
    if targets.use_stdout {
        return Ok(());
    }
    output::print(&if options.json { output::json(&jumps) } else { table(&jumps) })
}

fn table(jumps: &[Measurements]) -> String {
    let row = |label: &str, unit: &str, cell: &dyn Fn(&Measurements) -> String| {
        let cells = jumps.iter().map(|jump| {
            format!("  {:>width$}", cell(jump), width = jump.name.chars().count().max(8))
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

fn export(profile: &Profile, jump: &Measurements) -> Value {
    let section = |name: &str| -> Map<String, Value> {
        let settings = SETTINGS.iter().filter(|setting| setting.section == name);
        // JSON has no infinity, so "no limit" becomes null.
        settings.map(|setting| (setting.key.to_owned(), (setting.get)(profile).into())).collect()
    };
    let mut curve = section("jump");
    curve.insert("curve".into(), profile.jump.curve.name().into());
    let rounded = |heights: &[f64]| heights.iter().copied().map(six_decimals).collect::<Vec<_>>();
    json!({
        "format": EXPORT_FORMAT,
        "name": profile.name,
        "hz": jump.hz,
        "units": "tiles and seconds; jump.impulse is in tiles a tick; null is no limit",
        "jump": curve,
        "run": section("run"),
        "wall": section("wall"),
        "assist": section("assist"),
        "heights": rounded(&jump.heights),
        "tap_heights": rounded(&jump.tap_heights),
    })
}
