//! The twenty levels and their stored routes.

use std::path::Path;

use jumpnote::internals::search_with_margin;
use jumpnote::{Buttons, Event, Inputs, Level, Search, Simulation, Verdict};
use rayon::prelude::*;

struct Entry {
    id: String,
    text: String,
    level: Level,
    route: Inputs,
}

fn campaign() -> Vec<Entry> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let mut paths: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    paths.sort();
    let entry = |path: &std::path::PathBuf| {
        let id = path.file_stem().unwrap().to_string_lossy().into_owned();
        let route = Inputs::load(folder.join(format!("routes/{id}.inputs"))).unwrap();
        Entry {
            text: std::fs::read_to_string(path).unwrap(),
            level: Level::load(path).unwrap(),
            route,
            id,
        }
    };
    assert_eq!(paths.len(), 20);
    paths.iter().map(entry).collect()
}

impl Entry {
    fn without(&self, table: &str) -> Level {
        let mut document: toml_edit::DocumentMut = self.text.parse().unwrap();
        assert!(document.remove(table).is_some(), "{} has no {table}", self.id);
        Level::parse(&self.id, &document.to_string()).unwrap()
    }

    /// The tick on which the buttons reach the goal, and how often they die on the way.
    fn play(&self, buttons: impl Iterator<Item = Buttons>) -> (Option<u32>, usize) {
        let profile = self.level.profile().unwrap();
        let rules = Simulation::new(&self.level, &profile);
        let mut state = rules.start();
        let deaths =
            buttons.filter(|held| rules.step(&mut state, *held).contains(Event::Die)).count();
        (state.is_finished().then(|| state.ticks()), deaths)
    }
}

#[test]
fn each_stored_route_finishes_its_level_in_twenty_to_sixty_seconds() {
    for entry in campaign() {
        assert_eq!(entry.play(entry.route.iter()), (Some(entry.route.ticks()), 0), "{}", entry.id);
        assert!((20 * 60..=60 * 60).contains(&entry.route.ticks()), "{}", entry.id);
        assert_eq!(entry.level.warnings(), [], "{}", entry.id);
    }
}

#[test]
fn holding_right_and_hopping_finishes_none_after_the_first() {
    for entry in &campaign()[1..] {
        let finishes = |(held, period): (u32, u32)| {
            let hop = |tick: u32| {
                if tick % period < held { Buttons::RIGHT | Buttons::JUMP } else { Buttons::RIGHT }
            };
            entry.play((0..7200).map(hop)).0.is_some()
        };
        assert!(
            ![(1, 2), (20, 21), (25, 41), (30, 47), (35, 53), (12, 67)].into_iter().any(finishes),
            "{}",
            entry.id
        );
    }
}

#[test]
fn in_each_chaos_level_a_pendulum_sweeps_the_route() {
    for entry in campaign().iter().filter(|entry| entry.id.starts_with('5')) {
        let profile = entry.level.profile().unwrap();
        let harmless = entry.without("pendulum");
        let rules = Simulation::new(&entry.level, &profile);
        let harmless = Simulation::new(&harmless, &profile);
        // Somewhere on the route, standing still is safe without the pendulums and deadly with
        // them.
        let mut state = rules.start();
        let is_swept = entry.route.iter().any(|buttons| {
            rules.step(&mut state, buttons);
            let dies = |rules: &Simulation| {
                let mut state = state.clone();
                (0..900).any(|_| rules.step(&mut state, Buttons::NONE).contains(Event::Die))
            };
            state.ticks().is_multiple_of(6)
                && state.is_grounded()
                && dies(&rules)
                && !dies(&harmless)
        });
        assert!(is_swept, "{}", entry.id);
    }
}

#[test]
#[ignore = "searches the whole campaign; run it with --release"]
fn every_star_and_goal_is_reached_with_slack_to_spare() {
    campaign().par_iter().for_each(|Entry { id, level, .. }| {
        let profile = level.profile().unwrap();
        for margin in [0.0, 0.1] {
            let findings = search_with_margin(level, &profile, margin);
            assert_eq!(
                (findings.verdict(), findings.stars_reached()),
                (Verdict::Found, &[true; 3][..]),
                "{id}, {margin}"
            );
            assert!(
                findings.checkpoints_reached().iter().all(|reached| *reached),
                "{id}, {margin}"
            );
        }
    });
}

#[test]
#[ignore = "searches the whole campaign; run it with --release"]
fn hooke_and_verlet_levels_need_their_machines() {
    campaign().par_iter().for_each(|entry| {
        let Some(table) = [('2', "spring"), ('4', "rope")]
            .iter()
            .find(|(chapter, _)| entry.id.starts_with(*chapter))
        else {
            return;
        };
        let level = entry.without(table.1);
        let findings = Search::default().run(&Simulation::new(&level, &level.profile().unwrap()));
        assert_eq!(findings.verdict(), Verdict::OutOfStates, "{}", entry.id);
    });
}

#[test]
#[ignore = "searches the whole campaign; run it with --release"]
fn on_the_first_campaign_the_fastest_route_is_no_slower_than_the_stored_one() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1/campaign");
    let routes: Vec<_> =
        folder.join("routes").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    routes.par_iter().for_each(|route| {
        let level =
            Level::load(folder.join(route.with_extension("toml").file_name().unwrap())).unwrap();
        let search = Search::default().with_fastest().with_budget(30_000_000);
        let findings = search.run(&Simulation::new(&level, &level.profile().unwrap()));
        let ticks = [findings.route().unwrap(), &Inputs::load(route).unwrap()].map(Inputs::ticks);
        assert!(ticks[0] <= ticks[1], "{}: {ticks:?}", route.display());
    });
}
