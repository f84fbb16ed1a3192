//! What `check --json` says of each level.

use std::path::Path;

use serde_json::{Value, json};

use super::Checked;
use crate::analysis::trace::six_decimals;
use crate::file::{Diagnostic, Error};
use crate::geometry::Point;
use crate::level::Level;
use crate::search::{Findings, Verdict};
use crate::sim::Inputs;
use crate::tick::seconds;

pub fn report(path: &Path, result: &Result<Checked, Error>, margin: f64) -> Value {
    let level = result.as_ref().ok().map(|checked| &checked.stage.level);
    let findings = result.as_ref().ok().and_then(|checked| checked.findings.as_ref());
    let diagnostics = match result {
        Ok(checked) => checked.stage.level.warnings(),
        Err(error) => error.diagnostics(),
    };
    let outcome = match findings.map(Findings::verdict) {
        None if level.is_none() => "invalid",
        None => "not_searched",
        Some(Verdict::Found) => "found",
        Some(Verdict::OutOfStates) => "out_of_states",
        Some(Verdict::OutOfBudget) => "out_of_budget",
        Some(Verdict::NoGoal) => "no_goal",
    };
    let stars = level.map_or(&[][..], |level| &level.stars);
    let checkpoints = level.map_or(&[][..], |level| &level.checkpoints);
    json!({
        "file": path.display().to_string(),
        "name": level.map(Level::name),
        "valid": level.is_some(),
        "outcome": outcome,
        "margin": margin,
        "route": findings.and_then(Findings::route).map(route),
        "closest": findings.and_then(closest),
        "stars": places(stars, findings.map(Findings::stars_reached)),
        "checkpoints": places(checkpoints, findings.map(Findings::checkpoints_reached)),
        "ticks_searched": findings.map(|findings| findings.spent),
        "diagnostics": diagnostics.iter().map(diagnostic).collect::<Vec<_>>(),
    })
}

fn route(route: &Inputs) -> Value {
    json!({ "ticks": route.ticks(), "seconds": six_decimals(seconds(route.ticks())) })
}

/// Only a search that had a goal and missed it has a closest point.
fn closest(findings: &Findings) -> Option<Value> {
    let (at, distance) = findings.closest;
    let [x, y, distance] = [at.x, at.y, distance].map(six_decimals);
    (findings.route.is_none() && distance.is_finite())
        .then(|| json!({ "x": x, "y": y, "distance": distance }))
}

/// `reached` is `None` if there was no search.
fn places(places: &[Point], reached: Option<&[bool]>) -> Vec<Value> {
    let place = |(index, at): (usize, &Point)| {
        let reached = reached.map(|reached| reached[index]);
        json!({ "x": at.x, "y": at.y, "reached": reached })
    };
    places.iter().enumerate().map(place).collect()
}

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let (line, column) = diagnostic.position().unzip();
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "file": diagnostic.file(),
        "line": line,
        "column": column,
        "message": diagnostic.message(),
        "help": diagnostic.help(),
    })
}
