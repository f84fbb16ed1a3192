//! `jumpnote check`.

mod json;
mod levels;
mod progress;
mod text;

use std::path::{Path, PathBuf};

use levels::Levels;
use progress::with_progress;
use rayon::prelude::*;

use super::arguments::Check;
use super::targets::{self, Targets};
use super::{Status, output, start_of};
use crate::analysis::margin::{weaken_pens, weakened};
use crate::file::{Error, write_making_folder};
use crate::profile::Profile;
use crate::search::{Findings, Monitor, Search, Trap, TrapReport};
use crate::sim::{Inputs, Simulation, State};
use crate::sketch::figures::level_picture;
use crate::stage::Stage;

struct Checked {
    stage: Stage,
    start: State,
    /// `None` with `--no-search`.
    findings: Option<Findings>,
    /// The name of the jump to `--compare` with, and how it does.
    compared: Option<(String, Findings)>,
}

pub fn check(options: &Check) -> Result<Status, Error> {
    let other_jump = options.compare.as_ref().map(Profile::load).transpose()?;
    let Levels {
        paths,
        stages,
        inputs,
        jumps,
    } = Levels::load(options);
    let routes = destinations(options.route.as_deref(), &paths, "inputs")?;
    let pictures = destinations(options.svg.as_deref(), &paths, "svg")?;
    let ways_in = options
        .ways_in
        .iter()
        .flat_map(|folder| paths.iter().map(|level| way_in_file(folder, level, 1)));
    let beside = routes
        .iter()
        .filter(|_| options.medals)
        .flat_map(|it| beside_par(it));
    let outputs: Vec<_> = routes
        .iter()
        .chain(&pictures)
        .cloned()
        .chain(ways_in)
        .chain(beside)
        .collect();
    let targets = Targets::check(&outputs, &inputs)?;
    let monitors: Vec<_> = stages.iter().map(|_| Monitor::default()).collect();
    let results: Vec<_> = with_progress(&monitors, || {
        let each = stages
            .into_par_iter()
            .zip(&paths)
            .zip(&monitors)
            .with_max_len(1);
        each.map(|((stage, path), monitor)| {
            let checked = stage
                .and_then(|stage| examine(stage, path, (options, other_jump.as_ref()), monitor));
            monitor.cancel();
            checked
        })
        .collect()
    });

    let (mut reports, mut status) = (Vec::new(), Status::default());
    for (index, (path, result)) in paths.iter().zip(&results).enumerate() {
        match result {
            Ok(checked) => {
                output::remark_on(path, &checked.stage);
                checked.write_files(routes.get(index), pictures.get(index), options)?;
                checked.write_ways_in(path, options)?;
                if checked.findings.is_some() && !checked.is_sound() {
                    status = status.max(Status::Flawed);
                }
            }
            Err(error) => {
                output::diagnose(error.diagnostics());
                status = Status::BadInput;
            }
        }
        match result {
            _ if options.json => reports.push(json::report(path, result, options)),
            Ok(checked) => targets.report(&format!(
                "{}: {}\n",
                path.display(),
                text::describe(checked, options)
            ))?,
            Err(_) => {}
        }
    }
    if options.json {
        targets.report(&output::json(&reports))?;
    }
    for jump in jumps.iter().filter(|_| !options.json) {
        targets.report(&format!("{}: a valid jump profile\n", jump.display()))?;
    }
    Ok(status)
}

/// Where each level's file goes: in the folder if one is named, and else to the one file.
fn destinations(
    named: Option<&Path>,
    levels: &[PathBuf],
    ending: &str,
) -> Result<Vec<PathBuf>, Error> {
    let Some(named) = named else {
        return Ok(Vec::new());
    };
    if !named.is_dir() {
        let refusal = || {
            Error::new(
                "several levels cannot share one file",
                "name a folder that exists, or check one level",
            )
            .in_file(named.display())
        };
        return if levels.len() == 1 {
            Ok(vec![named.to_owned()])
        } else {
            Err(refusal())
        };
    }
    let file_for = |level: &PathBuf| {
        named
            .join(level.file_name().unwrap_or_default())
            .with_extension(ending)
    };
    Ok(levels.iter().map(file_for).collect())
}

/// Where the gold route and the steady one go, unless par goes to a stream.
fn beside_par(par: &Path) -> impl Iterator<Item = PathBuf> {
    let endings = ["gold.inputs", "steady.inputs"]
        .into_iter()
        .filter(|_| !targets::is_stdout(par));
    endings.map(|ending| par.with_extension(ending))
}

fn way_in_file(folder: &Path, level: &Path, number: usize) -> PathBuf {
    let stem = level.file_stem().unwrap_or_default().to_string_lossy();
    folder.join(format!("{stem}.trap-{number}.inputs"))
}

fn examine(
    stage: Stage,
    path: &Path,
    (options, other_jump): (&Check, Option<&Profile>),
    monitor: &Monitor,
) -> Result<Checked, Error> {
    let mut stage = Stage {
        profile: weakened(&stage.profile, options.margin / 100.0),
        ..stage
    };
    weaken_pens(&mut stage.level, options.margin / 100.0);
    let start = start_of(&stage, path, options.at.at)?;
    let mut search = Search::default().with_budget((options.budget * 1e6) as u64);
    if options.traps {
        search = search.with_traps();
    }
    if options.fastest {
        search = search.with_fastest();
    }
    if options.medals {
        search = search.with_medals();
    }
    if options.difficulty || other_jump.is_some() {
        search = search.with_difficulty();
    }
    let rules = Simulation::new(&stage.level, &stage.profile);
    let findings = (!options.no_search).then(|| search.run_watched(&rules, &start, monitor));
    let compared = other_jump.map(|jump| {
        let weaker = weakened(jump, options.margin / 100.0);
        (
            jump.name.clone(),
            search.run_watched(&Simulation::new(&stage.level, &weaker), &start, monitor),
        )
    });
    Ok(Checked {
        stage,
        start,
        findings,
        compared,
    })
}

/// An input file, with a word on what else it takes to replay it.
fn inputs_file(inputs: &Inputs, options: &Check) -> String {
    let mut text = inputs.to_string();
    if options.margin > 0.0 {
        text += &format!(
            "# Found with --margin {}, so it fits that weaker jump and not the level's own.\n",
            options.margin
        );
    }
    if let Some(at) = options.at.at {
        text += &format!("# Play it with --at {},{}\n", at.x, at.y);
    }
    text
}

impl Checked {
    fn rules(&self) -> Simulation<'_> {
        Simulation::new(&self.stage.level, &self.stage.profile)
    }

    fn traps(&self) -> &[Trap] {
        self.findings
            .as_ref()
            .and_then(Findings::trap_report)
            .map_or(&[], TrapReport::traps)
    }

    fn is_sound(&self) -> bool {
        let mut each = self
            .findings
            .iter()
            .chain(self.compared.iter().map(|it| &it.1));
        each.all(|it| it.route().is_some()) && self.traps().is_empty()
    }

    fn write_files(
        &self,
        route_file: Option<&PathBuf>,
        picture: Option<&PathBuf>,
        options: &Check,
    ) -> Result<(), Error> {
        if let Some((path, route)) =
            route_file.zip(self.findings.as_ref().and_then(Findings::route))
        {
            targets::save(path, &inputs_file(route, options))?;
        }
        if let Some((path, medals)) =
            route_file.zip(self.findings.as_ref().and_then(|it| it.medals.as_ref()))
        {
            for (path, route) in beside_par(path).zip([&medals.gold, &medals.steady]) {
                targets::save(&path, &inputs_file(route, options))?;
            }
        }
        if let Some(path) = picture {
            targets::save(
                path,
                &level_picture(&self.rules(), &self.start, self.findings.as_ref()),
            )?;
        }
        Ok(())
    }

    fn write_ways_in(&self, level: &Path, options: &Check) -> Result<(), Error> {
        let Some(folder) = &options.ways_in else {
            return Ok(());
        };
        (1..).zip(self.traps()).try_for_each(|(number, trap)| {
            let text = inputs_file(trap.way_in(), options);
            write_making_folder(&way_in_file(folder, level, number), text.as_bytes())
        })
    }
}
