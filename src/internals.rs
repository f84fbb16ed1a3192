//! What only the tests, the benchmarks and the fuzzers need. None of it is promised to stay.

use std::cell::OnceCell;

use crate::collision::EdgeKind;
use crate::file::Source;
use crate::geometry::{Point, sides};
use crate::import::{Choices, convert};
use crate::level::tiles::{Tile, middle_of};
use crate::search::{CancelToken, Listener, MedalRoutes};
use crate::sketch::page::Page;
use crate::{Buttons, Error, Findings, Inputs, Level, Profile, Search, Simulation, State};

pub use crate::sim::observe::{Observation, PathPoint, observe, step_with_path};

/// The joined edges of a level's ground, and those of its pencil ground.
pub fn solid_edges(level: &Level) -> Vec<[[f64; 2]; 2]> {
    let solid = level
        .terrain
        .all_edges()
        .filter(|edge| edge.kind == EdgeKind::Solid);
    let pencil = level
        .pencil
        .iter()
        .flat_map(|block| sides(&block.corners()).collect::<Vec<_>>());
    solid
        .map(|edge| [edge.from, edge.to])
        .chain(pencil)
        .map(|ends| ends.map(Into::into))
        .collect()
}

/// The middle of each cell of spikes that ground covers, and a corner of each such part of a hazard.
pub fn buried_hazards(level: &Level) -> Vec<[f64; 2]> {
    let is_buried = |at: &Point| level.terrain.contains(*at);
    let cells = level.blueprint.tiles.find(Tile::Spikes);
    let spikes = cells.into_iter().map(middle_of).filter(is_buried);
    let hazards = level.hazards.iter();
    let covered = hazards.filter(|corners| corners.iter().all(is_buried));
    spikes
        .chain(covered.map(|corners| corners[0]))
        .map(Into::into)
        .collect()
}

/// How many tiles the body is to the right of each eraser.
pub fn leads_over_erasers(level: &Level, state: &State) -> Vec<f64> {
    let core = &state.core;
    let blocks = level
        .erasers
        .iter()
        .map(|eraser| eraser.block_at(core.clock.into(), core.chase));
    blocks.map(|block| state.feet().x - block.max.x).collect()
}

/// The most ticks for gold, silver and bronze, given the par, gold and steady routes.
pub fn medal_times(routes: [&Inputs; 3]) -> [u32; 3] {
    MedalRoutes::from(routes.map(Inputs::clone)).times()
}

/// What a plain `check` asks.
pub fn plain_check() -> Search {
    Search::default().with_traps_but_no_star_runs()
}

/// What the editor does between an edit and its verdict: the route, if it finds one at once.
pub fn verdict_after_edit(text: &str, last_route: Option<&Inputs>) -> Option<Inputs> {
    first_answer(text, last_route, Search::default(), |_| true)?.route
}

/// The same up to its first map of deaths. Gives how many simulated players that map is of.
pub fn first_death_map(text: &str, last_route: Option<&Inputs>) -> Option<usize> {
    let search = Search::default().with_difficulty();
    let findings = first_answer(text, last_route, search, |found| found.playtest.is_some())?;
    Some(findings.playtest?.attempts.iter().flatten().count())
}

/// Builds the level as the editor does, and searches it until an answer `is_wanted`.
fn first_answer(
    text: &str,
    last_route: Option<&Inputs>,
    search: Search,
    is_wanted: fn(&Findings) -> bool,
) -> Option<Findings> {
    let level = Level::parse("edited.toml", text).ok()?;
    let profile = level.profile().ok()?;
    let rules = Simulation::new(&level, &profile);
    std::hint::black_box((Page::new(&level), rules.warnings()));

    let token = CancelToken::default();
    let answer = OnceCell::new();
    let tell = |findings: &Findings, _| {
        if is_wanted(findings) {
            answer.get_or_init(|| findings.clone());
            token.cancel();
        }
    };
    let listener = Listener {
        last_route,
        tell: Some(&tell),
        ..Listener::waiting(&token)
    };
    search.run_for(&rules, &rules.start(), &listener);
    answer.into_inner()
}

/// Runs and jumps about for a few seconds, and panics if the body's position stops being a number.
pub fn exercise(level: &Level, profile: &Profile) {
    let rules = Simulation::new(level, profile);
    let mut state = rules.start();
    for held in [
        Buttons::RIGHT,
        Buttons::RIGHT | Buttons::JUMP,
        Buttons::DOWN,
        Buttons::LEFT | Buttons::JUMP,
    ] {
        (0..40).for_each(|_| _ = rules.step(&mut state, held));
        assert!(state.position().iter().all(|value| value.is_finite()));
    }
}

/// Each of these puts bytes through one reader, and gives what it read or the error's text.
pub mod read {
    use super::*;

    fn with<T>(
        name: &str,
        bytes: &[u8],
        read: impl Fn(&Source) -> Result<T, Error>,
    ) -> Result<T, String> {
        Source::decode(name, bytes)
            .and_then(|source| read(&source))
            .map_err(|error| error.to_string())
    }

    pub fn level(bytes: &[u8]) -> Result<Level, String> {
        with("level.toml", bytes, Level::read)
    }

    pub fn profile(bytes: &[u8]) -> Result<Profile, String> {
        with("profile.toml", bytes, Profile::read)
    }

    pub fn inputs(bytes: &[u8]) -> Result<Inputs, String> {
        with("run.inputs", bytes, Inputs::read)
    }

    /// `name` says by its ending whether it is Tiled's, LDtk's or a grid.
    pub fn map(name: &str, bytes: &[u8]) -> Result<Level, String> {
        with(name, bytes, |source| {
            Level::parse(
                "imported.toml",
                &convert(
                    source,
                    &Choices::default(),
                    &Default::default(),
                    &mut Vec::new(),
                )?
                .text,
            )
        })
    }

    /// Whether they are progress, and whether they are settings.
    #[cfg(feature = "window")]
    pub fn save(bytes: &[u8]) -> [bool; 2] {
        use crate::save::{file::decode, progress::Progress, settings::Settings};
        [
            decode::<Progress>(bytes).is_ok(),
            decode::<Settings>(bytes).is_ok(),
        ]
    }
}
