//! What the stored routes show: the medals, the pace, and the chase.

use jumpnote::internals::leads_over_erasers;
use jumpnote::{Event, Search};

use super::*;

const SECOND: u32 = 60;

#[test]
fn each_stored_route_finishes_without_a_death_and_each_level_says_its_idea() {
    for entry in everything() {
        for route in [&entry.par, &entry.gold, &entry.steady] {
            let states = play(&entry.rules(), route.iter());
            assert!(!states.iter().any(State::is_dead), "{}", entry.id);
            assert!(
                states[route.ticks() as usize - 1].is_finished(),
                "{}",
                entry.id
            );
        }
        assert_eq!(entry.level.warnings(), [], "{}", entry.id);
        assert!(entry.text.starts_with("# ") && entry.text.contains("jump = \"inertia"));
    }
}

#[test]
fn the_gold_ghost_wins_gold() {
    assert_none(&everything(), |entry| {
        fault(entry.gold.ticks() > entry.gold_time(), entry.gold.ticks())
    });
}

#[test]
fn the_steady_route_takes_no_star_and_no_gold() {
    assert_none(&campaign(), |entry| {
        let end = play(&entry.rules(), entry.steady.iter()).pop().unwrap();
        let times = (entry.gold_time(), entry.steady.ticks());
        [
            fault(end.stars_taken() > 0, "a star"),
            fault(times.0 >= times.1, times),
        ]
        .concat()
    });
}

#[test]
fn the_gold_ghost_is_not_par() {
    assert_none(&campaign(), |entry| {
        let times = (entry.gold.ticks(), entry.par.ticks());
        fault(times.0 <= times.1, times)
    });
}

#[test]
fn a_careful_run_takes_twelve_to_fifteen_minutes() {
    let ticks: u32 = campaign().iter().map(|entry| entry.steady.ticks()).sum();
    let minutes = f64::from(ticks) / f64::from(60 * SECOND);
    assert!((12.0..=15.0).contains(&minutes), "{minutes}");
}

#[test]
fn no_route_stands_still_for_over_three_seconds() {
    assert_none(&everything(), |entry| {
        let stands_still = |route: &&Inputs| {
            let states = play(&entry.rules(), route.iter());
            let is_still = |stretch: &&[State]| {
                let at = stretch[0].position();
                stretch
                    .iter()
                    .all(|state| distance(state.position(), at) < 0.5)
            };
            let wait = states.windows(3 * SECOND as usize).find(is_still);
            wait.map(|stretch| format!("at {:.0?}", stretch[0].position()))
        };
        [&entry.par, &entry.gold, &entry.steady]
            .iter()
            .filter_map(stands_still)
            .collect()
    });
}

#[test]
fn a_death_on_the_steady_route_costs_under_ten_seconds() {
    assert_none(&campaign(), |entry| {
        let rules = entry.rules();
        let mut state = rules.start();
        let mut since_flag = 0;
        for held in entry.steady.iter() {
            since_flag += 1;
            if rules.step(&mut state, held).contains(Event::Checkpoint) {
                since_flag = 0;
            }
            if since_flag >= 10 * SECOND {
                return fault(true, state.position());
            }
        }
        Vec::new()
    });
}

#[test]
fn the_eraser_stays_in_sight_of_a_steady_runner_and_of_the_fastest() {
    // The view is 32 tiles wide, and the camera leads the body.
    const IN_SIGHT: f64 = 12.0;
    let finale = campaign().pop().unwrap();
    for route in [&finale.steady, &finale.gold, &finale.par] {
        let states = play(&finale.rules(), route.iter());
        let is_near = |state: &&State| leads_over_erasers(&finale.level, state)[0] < IN_SIGHT;
        let share = states.iter().filter(is_near).count() as f64 / states.len() as f64;
        assert!(share > 0.9, "{share}");
    }
}

#[test]
fn a_metronome_finishes_only_the_first_level_and_wins_no_gold() {
    let (entries, tempos) = (everything(), (20..=80).step_by(3));
    let tempos: Vec<_> = tempos
        .flat_map(|beat| [6, beat / 2, beat - 1].map(|held| (held, beat)))
        .collect();
    assert_none(&entries, |entry| {
        let finish = |&(held, beat): &(u32, u32)| {
            let (rules, mut state) = (entry.rules(), entry.rules().start());
            let jump = |tick: &u32| {
                if tick % beat < held {
                    Buttons::JUMP
                } else {
                    Buttons::NONE
                }
            };
            (0..3600).find(|tick| {
                rules
                    .step(&mut state, Buttons::RIGHT | jump(tick))
                    .contains(Event::Goal)
            })
        };
        let best = tempos.iter().filter_map(finish).min();
        match entry.id == entries[0].id {
            true => fault(best.is_none_or(|ticks| ticks <= entry.gold_time()), best),
            false => fault(best.is_some(), best),
        }
    });
}

#[test]
fn mastery_pays() {
    let (mut savings, mut haste) = (Vec::new(), Vec::new());
    for entry in campaign() {
        let ticks = f64::from(entry.par.ticks());
        savings.push(1.0 - ticks / f64::from(entry.steady.ticks()));
        let states = play(&entry.rules(), entry.par.iter());
        haste.push(
            states
                .iter()
                .filter(|state| state.velocity()[0].abs() > 10.5)
                .count() as f64
                / ticks,
        );
    }
    let (saving, haste) = (median(savings), median(haste));
    println!("the median level's par saves {saving:.2}, and is above a run for {haste:.2}");
    assert!(saving >= 0.2 && haste >= 0.25);
}

#[test]
#[ignore = "searches the whole campaign; run it with --release"]
fn on_the_first_campaign_the_fastest_route_is_no_slower_than_the_stored_one() {
    let folder = folder("tests/format-1/campaign");
    let routes: Vec<_> = folder
        .join("routes")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    routes.par_iter().for_each(|route| {
        let level =
            Level::load(folder.join(route.with_extension("toml").file_name().unwrap())).unwrap();
        let profile = level.profile().unwrap();
        let stored = Inputs::load(route).unwrap();
        if !play(&Simulation::new(&level, &profile), stored.iter())
            .iter()
            .any(State::is_finished)
        {
            return;
        }
        let search = Search::default().with_fastest().with_budget(30_000_000);
        let findings = search.run(&Simulation::new(&level, &level.profile().unwrap()));
        let ticks = [findings.route().unwrap(), &Inputs::load(route).unwrap()].map(Inputs::ticks);
        assert!(ticks[0] <= ticks[1], "{}: {ticks:?}", route.display());
    });
}
