//! Arguments in, exit code out.

mod arguments;
mod check;
mod files;
mod measure;
mod output;
mod targets;
#[cfg(feature = "window")]
mod window;

use std::io::{self, BufWriter};
use std::path::Path;
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;

use crate::analysis::trace::write_trace;
use crate::file::{Error, Source};
use crate::geometry::Point;
#[cfg(feature = "window")]
use crate::host::desktop;
use crate::sim::{Inputs, Simulation, State};
use crate::stage::{Stage, StageFile};

/// How a command went, from best to worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Success,
    /// The budget ran out before there was an answer.
    Undecided,
    /// There is no route, there is a trap, or a requirement such as `--min-window` is not met.
    Flawed,
    BadInput,
}

impl Status {
    fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Flawed => 1,
            Self::BadInput => 2,
            Self::Undecided => 3,
        }
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    #[cfg(feature = "window")]
    desktop::join_terminal();
    let status = dispatch(Arguments::parse().command).unwrap_or_else(|error| {
        output::diagnose(error.diagnostics());
        #[cfg(feature = "window")]
        desktop::show_failure(&error.to_string());
        Status::BadInput
    });
    ExitCode::from(status.code())
}

fn dispatch(command: Option<Command>) -> Result<Status, Error> {
    match command {
        Some(Command::Check(options)) => return check::check(&options),
        Some(Command::Run {
            level,
            inputs,
            at,
            options,
        }) => run(&options.for_level(&level), &inputs, at.at),
        Some(Command::Measure(options)) => measure::measure(&options),
        Some(Command::Import {
            map,
            output,
            write_roles,
            force,
            choices,
        }) => files::import(
            &map,
            output.as_deref(),
            write_roles,
            force,
            &choices.choices(),
        ),
        Some(Command::Unpack { folder, force }) => files::unpack(&folder, force),
        #[cfg(feature = "window")]
        Some(Command::Play {
            level,
            at,
            inputs,
            ghost,
            options,
        }) => window::play(options.for_level(&level), at.at, inputs, ghost),
        #[cfg(feature = "window")]
        Some(Command::Edit { level, jump }) => window::edit(&level, jump.jump),
        #[cfg(feature = "window")]
        Some(Command::Lab { level, jump }) => window::lab(level, jump.jump),
        #[cfg(feature = "window")]
        None => window::game(),
        #[cfg(not(feature = "window"))]
        _ => Err(Error::new(
            "this build has no window",
            "build it with its default features",
        )),
    }?;
    Ok(Status::Success)
}

/// Loads a stage, prints its notes and warnings, and finds its starting state.
fn load_stage(file: &StageFile, at: Option<Point>) -> Result<(Stage, State), Error> {
    let stage = file.load()?;
    output::remark_on(&file.path, &stage);
    let state = start_of(&stage, &file.path, at)?;
    Ok((stage, state))
}

fn start_of(stage: &Stage, path: &Path, at: Option<Point>) -> Result<State, Error> {
    let rules = Simulation::new(&stage.level, &stage.profile);
    let state = at.map_or_else(|| Ok(rules.start()), |feet| rules.start_at(feet.into()));
    state.map_err(|error| error.in_file(path.display()))
}

fn run(file: &StageFile, inputs: &Path, at: Option<Point>) -> Result<(), Error> {
    let (stage, state) = load_stage(file, at)?;
    let inputs = match inputs.to_str() {
        Some("-") => Inputs::read(&Source::read_from("standard input", io::stdin())?),
        _ => Inputs::load(inputs),
    }?;
    let rules = Simulation::new(&stage.level, &stage.profile);
    output::finished(write_trace(
        &rules,
        state,
        &inputs,
        &mut BufWriter::new(io::stdout().lock()),
    ))
}
