//! `jumpnote check`.

mod json;
mod progress;

use std::path::{Path, PathBuf};

use progress::with_progress;
use rayon::prelude::*;

use super::arguments::Check;
use super::targets::{self, Targets};
use super::{Status, output};
use crate::analysis::margin::weakened;
use crate::file::Error;
use crate::import::stage::Stage;
use crate::search::{Findings, Monitor, Search, Verdict};
use crate::sim::Simulation;
use crate::sketch::figures::level_picture;
use crate::tick::seconds;

struct Checked {
    stage: Stage,
    /// `None` with `--no-search`.
    findings: Option<Findings>,
}

pub fn check(options: &Check) -> Result<Status, Error> {
    let routes = destinations(options.route.as_deref(), &options.levels, "inputs")?;
    let pictures = destinations(options.svg.as_deref(), &options.levels, "svg")?;
    let load = |path: &PathBuf| {
        let mut files = Vec::new();
        (options.options.for_level(path).load_noting(&mut files), files)
    };
    let (stages, inputs): (Vec<_>, Vec<_>) = options.levels.par_iter().map(load).unzip();
    let targets = Targets::check(routes.iter().chain(&pictures), &inputs.concat())?;
    let monitors: Vec<_> = stages.iter().map(|_| Monitor::default()).collect();
    let results: Vec<_> = with_progress(&monitors, || {
        let each = stages.into_par_iter().zip(&monitors).with_max_len(1);
        each.map(|(stage, monitor)| examine(stage, options, monitor)).collect()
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
            _ if options.json => reports.push(json::report(path, result, options.margin)),
            Ok(checked) => {
                targets.report(&format!("{}: {}\n", path.display(), checked.describe(options)))?
            }
            Err(_) => {}
        }
    }
    if options.json {
        targets.report(&output::json(&reports))?;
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
    let file_for =
        |level: &PathBuf| named.join(level.file_name().unwrap_or_default()).with_extension(ending);
    Ok(levels.iter().map(file_for).collect())
}

fn examine(
    stage: Result<Stage, Error>,
    options: &Check,
    monitor: &Monitor,
) -> Result<Checked, Error> {
    let checked = stage.map(|stage| {
        let stage = Stage { profile: weakened(&stage.profile, options.margin / 100.0), ..stage };
        let search = Search::default().with_budget((options.budget * 1e6) as u64);
        let findings = (!options.no_search)
            .then(|| search.run_watched(&Simulation::new(&stage.level, &stage.profile), monitor));
        Checked { stage, findings }
    });
    monitor.cancel();
    checked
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
            targets::save(
                path,
                &format!("{route}{}", if options.margin > 0.0 { &caveat } else { "" }),
            )?;
        }
        if let Some(path) = picture {
            let rules = Simulation::new(&self.stage.level, &self.stage.profile);
            targets::save(path, &level_picture(&rules, self.findings.as_ref()))?;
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
