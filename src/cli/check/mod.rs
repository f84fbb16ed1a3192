//! `jumpnote check`.

mod files;
mod gates;
mod json;
mod levels;
mod own_run;
mod progress;
mod text;

use std::path::Path;

use files::Outputs;
use levels::Levels;
use progress::with_progress;
use rayon::prelude::*;

use super::arguments::Check;
use super::targets::Targets;
use super::{Status, output, start_of};
use crate::analysis::margin::{weaken_pens, weakened};
use crate::file::Error;
use crate::profile::Profile;
use crate::search::{CancelToken, Findings, Listener, Search, Trap, TrapReport};
use crate::sim::{Simulation, State};
use crate::stage::Stage;

/// A valid level, and what the search found in it.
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
        has_warnings,
    } = Levels::load(options);
    let outputs = Outputs::of_each(&paths, options)?;
    let files: Vec<_> = outputs.iter().flat_map(Outputs::files).collect();
    let targets = Targets::check(&files, &inputs, options.force)?;

    let tokens: Vec<_> = stages.iter().map(|_| CancelToken::default()).collect();
    let results: Vec<_> = with_progress(&tokens, || {
        let each = stages
            .into_par_iter()
            .zip(&paths)
            .zip(&tokens)
            .with_max_len(1);
        each.map(|((stage, path), token)| {
            let checked =
                stage.and_then(|stage| examine(stage, path, options, other_jump.as_ref(), token));
            // This tells the progress bar that the level is done.
            token.cancel();
            checked
        })
        .collect()
    });

    let mut reports = Vec::new();
    let mut status = if options.deny_warnings && has_warnings {
        Status::Flawed
    } else {
        Status::Success
    };
    for ((path, result), outputs) in paths.iter().zip(&results).zip(&outputs) {
        match result {
            Ok(checked) => {
                output::remark_on(path, &checked.stage);
                outputs.write(checked)?;
                status = status.max(gates::status(checked, options));
            }
            Err(error) => {
                output::diagnose(error.diagnostics());
                status = Status::BadInput;
            }
        }
        if options.json {
            reports.push(json::report(path, result, options));
        } else if let Ok(checked) = result {
            let description = text::describe(checked, options);
            targets.report(&format!("{}: {description}\n", path.display()))?;
        }
    }
    if options.json {
        targets.report(&output::json(&reports))?;
    } else {
        for jump in &jumps {
            targets.report(&format!("{}: a valid jump profile\n", jump.display()))?;
        }
    }
    Ok(status)
}

fn examine(
    mut stage: Stage,
    path: &Path,
    options: &Check,
    other_jump: Option<&Profile>,
    token: &CancelToken,
) -> Result<Checked, Error> {
    let margin = options.margin / 100.0;
    stage.profile = weakened(&stage.profile, margin);
    weaken_pens(&mut stage.level, margin);
    let start = start_of(&stage, path, options.at.at)?;
    let search = search_for(options);
    let own_run = match &options.inputs {
        Some(file) => Some(own_run::load(file, &stage, &start)?),
        None => None,
    };
    let listener = Listener {
        own_run: own_run.as_ref(),
        ..Listener::waiting(token)
    };
    let run = |profile: &Profile| {
        search.run_for(&Simulation::new(&stage.level, profile), &start, &listener)
    };
    let findings = (!options.no_search).then(|| run(&stage.profile));
    let compared = other_jump.map(|jump| (jump.name.clone(), run(&weakened(jump, margin))));
    Ok(Checked {
        stage,
        start,
        findings,
        compared,
    })
}

fn search_for(options: &Check) -> Search {
    let mut search = Search::default().with_seed(options.seed);
    if let Some(millions) = options.budget {
        search = search.with_budget((millions * 1e6) as u64);
    }
    if options.asks_about_stars() {
        search = search.with_traps();
    } else if !options.no_traps {
        search = search.with_traps_but_no_star_runs();
    }
    if options.traps && options.svg.is_some() {
        search = search.with_reach();
    }
    if options.fastest {
        search = search.with_fastest();
    }
    if options.medals {
        search = search.with_medals();
    }
    if options.wants_playtest() || options.compare.is_some() {
        search = search.with_difficulty();
    }
    search
}

impl Checked {
    fn rules(&self) -> Simulation<'_> {
        Simulation::new(&self.stage.level, &self.stage.profile)
    }

    fn traps(&self) -> &[Trap] {
        let report = self.findings.as_ref().and_then(Findings::trap_report);
        report.map_or(&[], TrapReport::traps)
    }
}
