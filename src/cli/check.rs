//! `jumpnote check`.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::arguments::Check;
use super::{Status, output};
use crate::analysis::search::{Findings, Search, Verdict, Watch};
use crate::analysis::trace::six_decimals;
use crate::analysis::tuning::weakened;
use crate::file::{Diagnostic, Error};
use crate::geometry::Point;
use crate::level::Level;
use crate::level::stage::Stage;
use crate::sim::Simulation;
use crate::sketch::figures::level_picture;
use crate::tick::seconds;

/// Work that ends sooner than this shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

struct Checked {
    stage: Stage,
    /// `None` with `--no-search`.
    findings: Option<Findings>,
}

pub fn check(options: &Check) -> Result<Status, Error> {
    let routes = destinations(options.route.as_deref(), &options.levels, "inputs")?;
    let pictures = destinations(options.svg.as_deref(), &options.levels, "svg")?;
    let watches: Vec<_> = options.levels.iter().map(|_| Watch::default()).collect();
    let results: Vec<_> = with_progress(&watches, || {
        options
            .levels
            .par_iter()
            .zip(&watches)
            .with_max_len(1)
            .map(|(path, watch)| examine(path, options, watch))
            .collect()
    });

    let (mut status, mut reports) = (Status::Success, Vec::new());
    for (index, (path, result)) in options.levels.iter().zip(&results).enumerate() {
        match result {
            Ok(checked) => {
                output::remark_on(path, &checked.stage);
                checked.write_files(routes.get(index), pictures.get(index), options)?;
                if checked.findings.as_ref().is_some_and(|findings| findings.route.is_none()) {
                    status = status.max(Status::NoRoute);
                }
            }
            Err(error) => {
                output::diagnose(error.diagnostics());
                status = Status::BadInput;
            }
        }
        match result {
            _ if options.json => reports.push(report(path, result, options)),
            Ok(checked) => {
                output::print(&format!("{}: {}\n", path.display(), checked.describe(options)))?
            }
            Err(_) => {}
        }
    }
    if options.json {
        output::print(&output::json(&reports))?;
    }
    Ok(status)
}

/// Where each level's file goes: in the folder if one is named, and else to the one file.
fn destinations(
    named: Option<&Path>,
    levels: &[PathBuf],
    ending: &str,
) -> Result<Vec<PathBuf>, Error> {
    let Some(named) = named else { return Ok(Vec::new()) };
    if !named.is_dir() {
        let refusal = || {
            Error::new(
                "several levels cannot share one file",
                "name a folder that exists, or check one level",
            )
            .in_file(named.display())
        };
        return if levels.len() == 1 { Ok(vec![named.to_owned()]) } else { Err(refusal()) };
    }
    let paths: Vec<_> = levels
        .iter()
        .map(|level| named.join(level.file_name().unwrap_or_default()).with_extension(ending))
        .collect();
    match paths.iter().enumerate().find(|(index, path)| paths[..*index].contains(path)) {
        Some((_, path)) => {
            Err(Error::new("two levels would share this file", "check them one at a time")
                .in_file(path.display()))
        }
        None => Ok(paths),
    }
}

fn examine(path: &Path, options: &Check, watch: &Watch) -> Result<Checked, Error> {
    let stage = options.options.for_level(path).load();
    let checked = stage.map(|stage| {
        let stage = Stage { profile: weakened(&stage.profile, options.margin / 100.0), ..stage };
        let search = Search::default().with_budget((options.budget * 1e6) as u64);
        let findings = (!options.no_search)
            .then(|| search.run_watched(&Simulation::new(&stage.level, &stage.profile), watch));
        Checked { stage, findings }
    });
    watch.cancel();
    checked
}

/// The bar draws nothing unless standard error is a terminal.
fn with_progress<T>(watches: &[Watch], work: impl FnOnce() -> T) -> T {
    let (working, has_ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{spinner} {pos}/{len} levels checked, {msg} million ticks searched, {elapsed}");
            let bar = ProgressBar::new(watches.len() as u64).with_style(style.unwrap_or(ProgressStyle::default_spinner()));
            while has_ended.recv_timeout(PROGRESS_DELAY) == Err(RecvTimeoutError::Timeout) {
                let spent: u64 = watches.iter().map(|watch| watch.spent.load(Ordering::Relaxed)).sum();
                bar.set_message(format!("{:.1}", spent as f64 / 1e6));
                bar.set_position(watches.iter().filter(|watch| watch.is_cancelled()).count() as u64);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}

impl Checked {
    fn write_files(
        &self,
        route_file: Option<&PathBuf>,
        picture: Option<&PathBuf>,
        options: &Check,
    ) -> Result<(), Error> {
        if let (Some(path), Some(route)) =
            (route_file, self.findings.as_ref().and_then(Findings::route))
        {
            let caveat = format!(
                "# Found with --margin {}, so it fits that weaker jump and not the level's own.\n",
                options.margin
            );
            output::save(
                path,
                &format!("{route}{}", if options.margin > 0.0 { &caveat } else { "" }),
                &options.levels,
            )?;
        }
        if let Some(path) = picture {
            let rules = Simulation::new(&self.stage.level, &self.stage.profile);
            output::save(path, &level_picture(&rules, self.findings.as_ref()), &options.levels)?;
        }
        Ok(())
    }

    fn describe(&self, options: &Check) -> String {
        let Some(findings) = &self.findings else { return "valid".into() };
        let margin = if options.margin > 0.0 {
            format!(" with a margin of {}%", options.margin)
        } else {
            String::new()
        };
        let (closest, distance) = findings.closest;
        let closest = format!(
            "\n  closest point reached: {:.1}, {:.1}, which is {distance:.1} tiles from the goal",
            closest.x, closest.y
        );
        let mut text = match (findings.route(), findings.verdict) {
            (Some(route), _) => format!(
                "route found{margin}: {:.2} s, {} ticks",
                seconds(route.ticks()),
                route.ticks()
            ),
            (_, Verdict::NoGoal) => {
                "valid, but no route found: the level has no goal; put a G in the map".into()
            }
            (_, Verdict::OutOfBudget) => format!(
                "no route found{margin}: the search ran out of budget; --budget raises it{closest}"
            ),
            _ => format!("no route found{margin}: the search ran out of states{closest}"),
        };
        for (name, reached) in [("stars", &findings.stars), ("checkpoints", &findings.checkpoints)]
        {
            if !reached.is_empty() {
                text += &format!(
                    "\n  {name} reached: {} of {}",
                    reached.iter().filter(|it| **it).count(),
                    reached.len()
                );
            }
        }
        let within = if findings.is_cut_short { " within the budget" } else { "" };
        for (kind, at) in findings.missed(&self.stage.level) {
            text += &format!("\n  not reached{within}: the {kind} at {}, {}", at.x, at.y);
        }
        text
    }
}

fn report(path: &Path, result: &Result<Checked, Error>, options: &Check) -> Value {
    let (level, findings, diagnostics): (Option<&Level>, _, _) = match result {
        Ok(checked) => {
            (Some(&checked.stage.level), checked.findings.as_ref(), checked.stage.level.warnings())
        }
        Err(error) => (None, None, error.diagnostics()),
    };
    let outcome = match findings.map(Findings::verdict) {
        None if level.is_none() => "invalid",
        None => "not_searched",
        Some(Verdict::Found) => "found",
        Some(Verdict::OutOfStates) => "out_of_states",
        Some(Verdict::OutOfBudget) => "out_of_budget",
        Some(Verdict::NoGoal) => "no_goal",
    };
    let places = |places: fn(&Level) -> &[Point],
                  reached: fn(&Findings) -> &[bool]|
     -> Vec<Value> {
        let each = level.map(places).unwrap_or_default().iter().enumerate();
        each.map(|(index, at)| json!({ "x": at.x, "y": at.y, "reached": findings.map(|found| reached(found)[index]) })).collect()
    };
    let route = findings.and_then(Findings::route);
    let closest = findings
        .filter(|findings| route.is_none() && findings.closest.1.is_finite())
        .map(|findings| findings.closest);
    json!({
        "file": path.display().to_string(),
        "name": level.map(Level::name),
        "valid": level.is_some(),
        "outcome": outcome,
        "margin": options.margin,
        "route": route.map(|route| json!({ "ticks": route.ticks(), "seconds": six_decimals(seconds(route.ticks())) })),
        "closest": closest.map(|(at, distance)| json!({ "x": six_decimals(at.x), "y": six_decimals(at.y), "distance": six_decimals(distance) })),
        "stars": places(|level| &level.stars, Findings::stars_reached),
        "checkpoints": places(|level| &level.checkpoints, Findings::checkpoints_reached),
        "ticks_searched": findings.map(|findings| findings.spent),
        "diagnostics": diagnostics.iter().map(diagnostic).collect::<Vec<_>>(),
    })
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
