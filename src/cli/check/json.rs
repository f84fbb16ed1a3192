//! What `check --json` says of each level.

use std::path::Path;

use serde_json::{Value, json};

use super::Checked;
use crate::cli::arguments::Check;
use crate::file::{Diagnostic, Error, six_decimals};
use crate::geometry::Point;
use crate::level::Level;
use crate::search::playtest::{DeadlyPlace, Playtest, Results};
use crate::search::{Difficulty, Findings, Moment, Skill, TrapReport, Verdict};
use crate::sim::Inputs;
use crate::tick::seconds;

pub fn report(path: &Path, result: &Result<Checked, Error>, options: &Check) -> Value {
    let level = result.as_ref().ok().map(|checked| &checked.stage.level);
    let findings = result
        .as_ref()
        .ok()
        .and_then(|checked| checked.findings.as_ref());
    let diagnostics = match result {
        Ok(checked) => checked.rules().warnings(),
        Err(error) => error.diagnostics().to_vec(),
    };
    let outcome = match findings.map(Findings::verdict) {
        None if level.is_none() => "invalid",
        None => "not_searched",
        Some(verdict) => outcome(verdict),
    };
    let stars = level.map_or(&[][..], |level| &level.stars);
    let checkpoints = level.map_or(&[][..], |level| &level.checkpoints);
    let traps = findings.and_then(Findings::trap_report);
    let star_runs = traps.filter(|_| options.asks_about_stars());
    let mut report = json!({
        "file": path.display().to_string(),
        "name": level.map(Level::name),
        "valid": level.is_some(),
        "outcome": outcome,
        "margin": options.margin,
        "route": findings.and_then(Findings::route).map(route),
        "blocked": findings.and_then(|findings| findings.blocked).map(place),
        "stars": pickups(stars, findings.map(Findings::stars_reached), star_runs.map(TrapReport::stars_then_goal)),
        "checkpoints": pickups(checkpoints, findings.map(Findings::checkpoints_reached), traps.map(TrapReport::checkpoints_then_goal)),
        "ticks_searched": findings.map(|findings| findings.spent),
        "diagnostics": diagnostics.iter().map(diagnostic).collect::<Vec<_>>(),
    });
    if let Some(traps) = traps {
        report["traps"] = traps.traps.iter().map(|trap| place(trap.at)).collect();
        report["traps_complete"] = traps.is_complete.into();
        report["all_stars"] = traps.all_stars.into();
    }
    if options.compare.is_some() {
        let compared = result
            .as_ref()
            .ok()
            .and_then(|checked| checked.compared.as_ref());
        let figures = |(name, findings): &(String, Findings)| {
            json!({
                "jump": name,
                "outcome": self::outcome(findings.verdict()),
                "route": findings.route().map(route),
                "stars": pickups(stars, Some(findings.stars_reached()), None),
                "difficulty": findings.playtest.as_deref().and_then(playtest),
                "not_rated": not_rated(findings),
            })
        };
        report["compared"] = compared.map(figures).into();
    }
    if options.wants_playtest() || options.compare.is_some() {
        report["difficulty"] = findings
            .and_then(|findings| playtest(findings.playtest.as_ref()?))
            .into();
        report["not_rated"] = findings.and_then(not_rated).into();
    }
    if options.medals {
        let times = findings
            .and_then(|findings| findings.medals.as_ref())
            .map(|medals| medals.times().map(seconds).map(six_decimals));
        let named = |[gold, silver, bronze]: [f64; 3]| json!({ "gold": gold, "silver": silver, "bronze": bronze });
        report["medals"] = times.map(named).into();
    }
    report
}

fn outcome(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Found => "found",
        Verdict::OutOfStates => "out_of_states",
        Verdict::OutOfBudget => "out_of_budget",
        Verdict::NoGoal => "no_goal",
    }
}

fn not_rated(findings: &Findings) -> Option<&'static str> {
    Some(findings.playtest.as_ref()?.rating.as_ref().err()?.code())
}

fn playtest(playtest: &Playtest) -> Option<Value> {
    let deadly = |place: &DeadlyPlace| {
        let [x, y, deaths] = [place.at.x, place.at.y, place.deaths].map(six_decimals);
        json!({ "x": x, "y": y, "cause": place.cause.name(), "deaths": deaths })
    };
    let mut rated = difficulty(playtest.rating.as_ref().ok()?);
    rated["death_map"] = playtest.places.iter().map(deadly).collect();
    Some(rated)
}

fn difficulty(difficulty: &Difficulty) -> Value {
    let moment = |moment: &Moment| {
        let [x, y] = moment.position().map(six_decimals);
        json!({ "tick": moment.tick, "x": x, "y": y, "window": moment.window, "action": "jump" })
    };
    let by_skill = |figure: &dyn Fn(Skill, &Results) -> Value| -> Value {
        let of = |skill: Skill| {
            (
                skill.name(),
                figure(skill, &difficulty.results[skill as usize]),
            )
        };
        Skill::ALL.into_iter().map(of).collect()
    };
    json!({
        "moments": difficulty.moments.iter().map(moment).collect::<Value>(),
        "tightest": difficulty.tightest().map(Moment::window),
        "deaths": by_skill(&|_, results| six_decimals(results.mean_deaths).into()),
        "deaths_error": by_skill(&|_, results| six_decimals(results.error).into()),
        "deaths_range": by_skill(&|_, results| json!(results.usual_deaths)),
        "finished": by_skill(&|_, results| six_decimals(results.finished_share).into()),
        "seconds": by_skill(&|skill, _| difficulty.seconds(skill).map(six_decimals).into()),
        "timing_error": by_skill(&|skill, _| skill.timing_error().into()),
        "blind": difficulty.blind.iter().copied().map(place).collect::<Value>(),
    })
}

fn route(route: &Inputs) -> Value {
    json!({ "ticks": route.ticks(), "seconds": six_decimals(seconds(route.ticks())) })
}

fn place(at: Point) -> Value {
    json!({ "x": six_decimals(at.x), "y": six_decimals(at.y) })
}

/// Each answer is `None` if its question was not asked.
fn pickups(
    places: &[Point],
    reached: Option<&[bool]>,
    then_goal: Option<&[Option<bool>]>,
) -> Vec<Value> {
    let pickup = |(index, at): (usize, &Point)| {
        let reached = reached.map(|reached| reached[index]);
        let mut pickup = json!({ "x": at.x, "y": at.y, "reached": reached });
        if let Some(then_goal) = then_goal {
            pickup["then_goal"] = then_goal[index].into();
        }
        pickup
    };
    places.iter().enumerate().map(pickup).collect()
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
