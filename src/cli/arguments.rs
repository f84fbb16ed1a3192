//! The command line, and its `--help`.

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand};

use crate::analysis::engines::Engine;
use crate::geometry::Point;
use crate::import::role::Meaning;
use crate::import::{Choices, position, role_flag};
use crate::profile::Profile;
use crate::stage::StageFile;
use crate::tick::TICK_RATE;

/// A small platformer on the pages of a physics notebook. With no command, opens the game.
#[derive(Parser)]
#[command(
    name = "jumpnote",
    version,
    max_term_width = 100,
    after_help = "\
Controls: arrows or WASD steer, Space or Z jumps, R restarts, Q goes back to the checkpoint, Esc pauses.

Exit codes: 0 for success, 1 when `check` finds a fault, 2 for a bad file, bad usage or no \
display, 3 when `check` could not tell."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a level or a pack, reloading it whenever it is saved
    Play {
        /// A level file, a Tiled or LDtk map, a pack (a folder or a zip), or a level of the game, as 2.3
        level: PathBuf,
        #[command(flatten)]
        at: At,
        /// Race the run in this input file
        #[arg(long, value_name = "FILE", conflicts_with = "at")]
        ghost: Option<PathBuf>,
        /// Watch this input file play, over and over, in place of playing
        #[arg(long, value_name = "FILE")]
        inputs: Option<PathBuf>,
        #[command(flatten)]
        options: StageOptions,
    },
    /// Open the level editor
    Edit {
        /// A level file or a map. One that does not exist yet starts as a small playable level
        level: PathBuf,
        #[command(flatten)]
        jump: Jump,
    },
    /// Open the jump lab, to see, tune and compare jumps
    Lab {
        /// A level to use in place of the lab's ruled course
        level: Option<PathBuf>,
        #[command(flatten)]
        jump: Jump,
    },
    /// Play an input file with no window, and print the trace as CSV
    #[command(
        after_help = "Example: printf '30,R\\n20,R,J\\n15\\n' | jumpnote run level.toml --inputs -"
    )]
    Run {
        /// A level file, or a Tiled or LDtk map
        level: PathBuf,
        /// Lines of `ticks,keys`, where the keys are L, R, U, D, J and B; `-` reads standard input
        #[arg(long, value_name = "FILE")]
        inputs: PathBuf,
        #[command(flatten)]
        at: At,
        #[command(flatten)]
        options: StageOptions,
    },
    /// Validate levels, and search each for a route to its goal and for traps
    Check(Check),
    /// Measure jumps by running them, side by side
    #[command(
        after_help = "Example: jumpnote measure standard memo-sine my-jump.toml --svg jumps.svg"
    )]
    Measure(Measure),
    /// Convert a Tiled or LDtk map, or a plain grid, to a level file
    Import {
        /// A Tiled (.tmx, .tmj, .json) or LDtk (.ldtk) map, or rows of characters or numbers (.txt, .csv)
        map: PathBuf,
        /// The level file to write
        #[arg(
            short,
            long,
            value_name = "LEVEL",
            required_unless_present = "write_roles"
        )]
        output: Option<PathBuf>,
        /// Add these flags to jumpnote.roles beside the map, with what was guessed or left out in comments
        #[arg(long)]
        write_roles: bool,
        /// Overwrite the level file if it exists
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        choices: MapOptions,
    },
    /// Write out the campaign's levels and routes and the presets, to read or edit
    Unpack {
        /// Where to put `levels` and `presets`
        #[arg(default_value = ".")]
        folder: PathBuf,
        /// Overwrite files that have been changed
        #[arg(long)]
        force: bool,
    },
}

#[derive(Args)]
pub struct Check {
    /// Level files, Tiled or LDtk maps, or packs: folders or zips of levels
    #[arg(required = true, value_name = "LEVEL")]
    pub levels: Vec<PathBuf>,
    /// Write the route as an input file. For several levels, name a folder
    #[arg(long, value_name = "FILE", conflicts_with = "no_search")]
    pub route: Option<PathBuf>,
    /// Draw the level and its route. For several levels, name a folder
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Search with the jump this much lower and the run this much slower, to show slack
    #[arg(long, value_name = "PERCENT", default_value = "0")]
    #[arg(allow_hyphen_values = true, value_parser = percentage)]
    pub margin: f64,
    /// Besides traps, look for stars that lead nowhere, and have --svg shade all that can be reached
    #[arg(long, conflicts_with = "no_search")]
    pub traps: bool,
    /// Do not look for places where a player is stuck
    #[arg(long, conflicts_with = "traps")]
    pub no_traps: bool,
    /// Write the way into each trap as an input file, in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["no_search", "no_traps"])]
    pub ways_in: Option<PathBuf>,
    /// Go on making the route quicker, within the budget
    #[arg(long, conflicts_with = "no_search")]
    pub fastest: bool,
    /// Have simulated players play it, and say how they did. With --fastest, give that route's windows
    #[arg(long, conflicts_with = "no_search")]
    pub difficulty: bool,
    /// Like --difficulty, but give the windows of this run, which has to finish with no death
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["no_search", "fastest", "medals", "compare"])]
    pub inputs: Option<PathBuf>,
    /// Write some of the simulated players' attempts as input files, in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "no_search")]
    pub attempts: Option<PathBuf>,
    /// Give the simulated players other luck
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Find par and the times for medals. With --route, write the gold and the steady route beside par
    #[arg(long, conflicts_with_all = ["no_search", "fastest"])]
    pub medals: bool,
    /// Set each level's own jump beside this one, and exit with 1 if a level loses its route
    #[arg(long, value_name = "PROFILE", conflicts_with_all = ["no_search", "medals"])]
    pub compare: Option<PathBuf>,
    #[command(flatten)]
    pub at: At,
    /// Exit with 1 unless one run can take every star and finish
    #[arg(long, conflicts_with_all = ["no_search", "no_traps"])]
    pub all_stars: bool,
    /// Exit with 1 if the tightest moment leaves fewer ticks than this
    #[arg(long, value_name = "TICKS", conflicts_with = "no_search")]
    pub min_window: Option<u32>,
    /// Exit with 1 if there is any warning
    #[arg(long)]
    pub deny_warnings: bool,
    /// Give up on a level after as much work as this many million ordinary ticks. Without it, each
    /// question gets 60 and the simulated players 600, or more on a large level
    #[arg(long, value_name = "MILLIONS")]
    #[arg(allow_hyphen_values = true, value_parser = within(0.000_001, 4000.0))]
    pub budget: Option<f64>,
    /// Replace files even if Jumpnote did not write them
    #[arg(long)]
    pub force: bool,
    /// Only validate
    #[arg(long)]
    pub no_search: bool,
    /// Print a JSON array, with an object for each level
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub options: StageOptions,
}

impl Check {
    /// Whether the search has to find out if the goal can be reached from each star.
    pub fn asks_about_stars(&self) -> bool {
        self.traps || self.all_stars
    }

    /// Whether the report has the simulated players in it.
    pub fn wants_playtest(&self) -> bool {
        self.difficulty
            || self.inputs.is_some()
            || self.attempts.is_some()
            || self.min_window.is_some()
    }
}

#[derive(Args)]
pub struct Measure {
    #[arg(required = true, value_name = "PROFILE", help = profile_help("Presets or profile files"))]
    pub profiles: Vec<PathBuf>,
    /// Simulate at this many ticks a second, to see what depends on the frame rate
    #[arg(long, value_name = "N", default_value_t = f64::from(TICK_RATE))]
    #[arg(allow_hyphen_values = true, value_parser = within(1.0, 10_000.0))]
    pub hz: f64,
    /// Print a JSON array, with an object for each profile
    #[arg(long)]
    pub json: bool,
    /// Draw the arcs
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Write every setting in tiles and seconds, and the height at each tick, for another engine.
    /// It is JSON, and goes to standard output unless a file is named
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub export: Option<PathBuf>,
    /// Export the whole controller in place of JSON: as a class, or as a project in a folder
    #[arg(long, ignore_case = true)]
    pub engine: Option<Engine>,
    /// Replace files even if Jumpnote did not write them
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Jump {
    #[arg(long, value_name = "PROFILE")]
    #[arg(help = profile_help("A preset or a profile file, in place of the level's own jump"))]
    pub jump: Option<PathBuf>,
}

#[derive(Args)]
pub struct At {
    /// Start with the feet here, in tiles from the map's bottom left
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = place)]
    pub at: Option<Point>,
}

#[derive(Args)]
pub struct StageOptions {
    #[command(flatten)]
    pub jump: Jump,
    #[command(flatten)]
    choices: MapOptions,
}

#[derive(Args)]
#[command(next_help_heading = "For maps from Tiled or LDtk, and grids")]
pub struct MapOptions {
    #[arg(long = "role", value_name = "NAME=ROLE", value_parser = role_flag, help = role_help())]
    #[arg(allow_hyphen_values = true)]
    roles: Vec<(String, Meaning)>,
    /// The object or entity to start at, or X,Y in tiles
    #[arg(long, value_name = "NAME|X,Y")]
    start: Option<String>,
    /// The same for the goal
    #[arg(long, value_name = "NAME|X,Y")]
    goal: Option<String>,
    /// The LDtk level, by name or by number from 0
    #[arg(id = "ldtk_level", long = "level", value_name = "NAME")]
    level: Option<String>,
    /// Pixels to a tile [default: the map's grid]
    #[arg(long, value_name = "PIXELS")]
    #[arg(allow_hyphen_values = true, value_parser = within(1.0, 4096.0))]
    scale: Option<f64>,
}

impl MapOptions {
    pub fn choices(&self) -> Choices {
        Choices {
            roles: self.roles.clone(),
            goal: self.goal.clone(),
            start: self.start.clone(),
            level: self.level.clone(),
            scale: self.scale,
        }
    }
}

impl StageOptions {
    pub fn for_level(&self, path: &Path) -> StageFile {
        StageFile {
            path: path.to_owned(),
            jump: self.jump.jump.clone(),
            choices: self.choices.choices(),
            in_pack: None,
        }
    }
}

fn role_help() -> String {
    let what =
        "Say what a layer, class, name, property, IntGrid value or symbol is. Repeat it for more";
    format!("{what}: {}", Meaning::listed())
}

fn profile_help(lead: &str) -> String {
    format!(
        "{lead}. The presets are {}",
        Profile::preset_names().join(", ")
    )
}

/// A parser for a number in that range.
fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |typed| {
        let number = typed
            .trim()
            .parse()
            .ok()
            .filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("use a number from {least} to {most}"))
    }
}

fn percentage(typed: &str) -> Result<f64, String> {
    within(0.0, 99.0)(typed.trim_end_matches('%'))
}

fn place(typed: &str) -> Result<Point, &'static str> {
    position(typed).ok_or("give two numbers with a comma between, as in 12.5,3")
}
