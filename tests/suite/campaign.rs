//! The twenty levels and the ten proofs, held to what they were designed to be.

use std::path::{Path, PathBuf};

use jumpnote::internals::medal_times;
use jumpnote::{Buttons, Event, Inputs, Level, Profile, Search, Simulation, Skill, State};
use rayon::prelude::*;

struct Entry {
    id: String,
    text: String,
    level: Level,
    profile: Profile,
    par: Inputs,
    gold: Inputs,
    steady: Inputs,
}

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn entries(name: &str, count: usize) -> Vec<Entry> {
    let files = folder(name)
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path());
    let mut paths: Vec<_> = files.filter(|path| path.is_file()).collect();
    paths.sort();
    let entry = |path: &PathBuf| {
        let id = path.file_stem().unwrap().to_string_lossy().into_owned();
        let [par, gold, steady] = ["", ".gold", ".steady"]
            .map(|kind| Inputs::load(folder(&format!("levels/routes/{id}{kind}.inputs"))).unwrap());
        let (text, level) = (
            std::fs::read_to_string(path).unwrap(),
            Level::load(path).unwrap(),
        );
        Entry {
            profile: level.profile().unwrap(),
            id,
            text,
            level,
            par,
            gold,
            steady,
        }
    };
    assert_eq!(paths.len(), count);
    paths.iter().map(entry).collect()
}

fn campaign() -> Vec<Entry> {
    entries("levels", 20)
}

fn proofs() -> Vec<Entry> {
    entries("levels/proofs", 10)
}

fn everything() -> Vec<Entry> {
    campaign().into_iter().chain(proofs()).collect()
}

/// Runs `faults_of` on each, and fails with all that it finds.
fn assert_none(entries: &[Entry], faults_of: impl Fn(&Entry) -> Vec<String> + Sync) {
    let named = |entry: &Entry| {
        faults_of(entry)
            .iter()
            .map(|it| format!("{}: {it}", entry.id))
            .collect::<Vec<_>>()
    };
    let faults: Vec<_> = entries.par_iter().with_max_len(1).flat_map(named).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn fault(is_so: bool, what: impl std::fmt::Debug) -> Vec<String> {
    Vec::from_iter(is_so.then(|| format!("{what:?}")))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

/// Each state that the buttons lead through, until they reach the goal.
fn play(rules: &Simulation, buttons: impl IntoIterator<Item = Buttons>) -> Vec<State> {
    let mut state = rules.start();
    let step =
        |held| (!state.is_finished()).then(|| (rules.step(&mut state, held), state.clone()).1);
    buttons.into_iter().map_while(step).collect()
}

impl Entry {
    fn rules(&self) -> Simulation<'_> {
        Simulation::new(&self.level, &self.profile)
    }

    fn gold_time(&self) -> u32 {
        medal_times([&self.par, &self.gold, &self.steady])[0]
    }

    /// The level less all tables of a kind or a glyph, or with a setting changed.
    fn without(&self, feature: &str) -> (Level, Profile) {
        let mut document: toml_edit::DocumentMut = self.text.parse().unwrap();
        let base = format!("base = {}\n", document["jump"]);
        let mut profile = self.profile.clone();
        match feature.split_once(' ') {
            Some(("stiffness", _)) => document["spring"]
                .as_array_of_tables_mut()
                .unwrap()
                .iter_mut()
                .for_each(|it| _ = it.remove("stiffness")),
            Some(_) => profile = Profile::parse("", &(base + feature)).unwrap(),
            None if feature.len() == 1 => {
                document["map"] = document["map"]
                    .as_str()
                    .unwrap()
                    .replace(feature, ".")
                    .into()
            }
            None => assert!(
                document.remove(feature).is_some(),
                "{} has no {feature}",
                self.id
            ),
        }
        (
            Level::parse(&self.id, &document.to_string()).unwrap(),
            profile,
        )
    }
}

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
fn each_new_move_has_a_demo_that_makes_it_and_lands() {
    let moves = [
        ("1-1", Event::Jump),
        ("1-3", Event::WallJump),
        ("2-1", Event::Spring),
        ("2-3", Event::Spring),
        ("2-4", Event::Spring),
        ("3-1", Event::Pen),
        ("4-1", Event::Rope),
    ];
    let entries = campaign();
    for (number, shown) in moves {
        let entry = entries
            .iter()
            .find(|entry| entry.id.starts_with(number))
            .unwrap();
        let document: toml_edit::DocumentMut = entry.text.parse().unwrap();
        for demo in document["demo"].as_array_of_tables().unwrap() {
            let side = |axis: usize| demo["at"][axis].to_string().trim().parse().unwrap();
            let lines = demo["inputs"].as_str().unwrap().replace(' ', "\n");
            let rules = entry.rules();
            let mut state = rules.start_at([side(0), side(1)]).unwrap();
            let mut has_shown = false;
            for held in Inputs::parse("demo", &lines).unwrap().iter() {
                has_shown |= rules.step(&mut state, held).contains(shown);
                assert!(!state.is_dead(), "{number}");
            }
            assert!(has_shown && state.is_grounded(), "{number}");
        }
    }
}

#[test]
fn a_proof_fits_one_screen() {
    for entry in proofs() {
        let rows: Vec<_> = entry
            .text
            .split("'''")
            .nth(1)
            .unwrap()
            .trim()
            .lines()
            .collect();
        assert!(
            rows.len() <= 18 && rows.iter().all(|row| row.len() <= 32),
            "{}",
            entry.id
        );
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
fn the_steady_route_takes_no_star_and_no_gold() {
    assert_none(&campaign(), |entry| {
        let stars = play(&entry.rules(), entry.steady.iter())
            .pop()
            .unwrap()
            .stars_taken();
        let times = (entry.gold_time(), entry.steady.ticks());
        // There a regular's usual way passes through one.
        let known = u32::from(entry.id == "5-1-initial-conditions");
        [
            fault(stars != known, "a star"),
            fault(times.0 >= times.1, times),
        ]
        .concat()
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
                .filter(|it| it.velocity()[0].abs() > 10.5)
                .count() as f64
                / ticks,
        );
    }
    let (saving, haste) = (median(savings), median(haste));
    println!("the median level's par saves {saving:.2}, and is above a run for {haste:.2}");
    assert!(saving >= 0.2 && haste >= 0.25);
}

/// Par is played without looking, after each of many waits, with one kind of hazard at a time.
#[test]
fn a_featured_hazard_kills_a_blind_run_more_often_than_not() {
    assert_none(&campaign()[16..], |entry| {
        let hazards = match &entry.id[..3] {
            "5-1" => &["pendulum"][..],
            "5-4" => &["eraser"],
            _ => &["pendulum", "eraser"],
        };
        let spares = |hazard: &&str| {
            let others = ["pendulum", "eraser"]
                .into_iter()
                .filter(|it| it != hazard && entry.text.contains(&format!("[[{it}]]")));
            let alone = others
                .map(|it| entry.without(it).0)
                .next()
                .unwrap_or(entry.level.clone());
            let rules = Simulation::new(&alone, &entry.profile);
            let dies = |wait: &usize| {
                let buttons = std::iter::repeat_n(Buttons::NONE, wait * 17).chain(entry.par.iter());
                play(&rules, buttons).iter().any(State::is_dead)
            };
            let deaths = (1..=60).filter(dies).count();
            println!("{} {hazard}: {deaths} of 60", entry.id);
            fault(deaths <= 30, (hazard, deaths))
        };
        hazards.iter().flat_map(spares).collect()
    });
}

#[test]
#[ignore = "searches the whole campaign; run it with --release"]
fn each_level_needs_what_it_features() {
    let features: [&[&str]; 16] = [
        &["run.slope_pull = 0"],
        &["assist.release_cut = 0"],
        &["wall.kick_speed = 0"],
        &["run.slope_pull = 0", "wall.kick_speed = 0"],
        &["spring"],
        &["spring", "%"],
        &["spring", "assist.fast_fall_speed = 0"],
        &["spring", "stiffness 400", "%"],
        &["pen", "field"],
        &["field"],
        &["platform", "assist.platform_carry = 0"],
        &["pen", "field", "spring"],
        &["rope"],
        &["rope"],
        &["rope"],
        &["rope", "spring", "pen", "platform"],
    ];
    let entries = campaign();
    assert_none(&entries[..16], |entry| {
        let is_needless = |feature: &&str| {
            let (level, profile) = entry.without(feature);
            let search = Search::default().with_fastest().with_budget(12_000_000);
            let ticks = search
                .run(&Simulation::new(&level, &profile))
                .route()
                .map(Inputs::ticks);
            println!(
                "{} without {feature}: {ticks:?} for {}",
                entry.id,
                entry.par.ticks()
            );
            fault(
                ticks.is_some_and(|it| it < entry.par.ticks() * 6 / 5),
                (feature, ticks),
            )
        };
        let index = entries.iter().position(|it| it.id == entry.id).unwrap();
        features[index].iter().flat_map(is_needless).collect()
    });
}

#[test]
#[ignore = "searches the whole campaign; run it with --release"]
fn nine_levels_in_ten_get_a_rating_and_nothing_is_too_tight_or_newly_blind() {
    let entries = everything();
    let rate = |entry: &Entry| Search::default().with_difficulty().run(&entry.rules());
    let ratings: Vec<_> = entries.par_iter().with_max_len(1).map(rate).collect();
    let mut unrated = Vec::new();
    for (index, (entry, findings)) in entries.iter().zip(&ratings).enumerate() {
        let Some(rated) = findings.difficulty() else {
            unrated.push(&entry.id);
            continue;
        };
        let window = rated.tightest().map_or(u32::MAX, |moment| moment.window());
        assert!(
            window >= if index < 20 { 6 } else { 3 },
            "{}: {window}",
            entry.id
        );
        // There the players ride a draught up to a floor that is off the screen.
        let known = usize::from(entry.id == "3-4-error-term");
        assert_eq!(rated.blind_moments().count(), known, "{}", entry.id);
    }
    assert!(unrated.len() <= 3, "{unrated:?}");
    assert!(ratings[0].difficulty().unwrap().deaths(Skill::Novice) < 0.02);
}

#[test]
fn the_gold_ghost_wins_gold() {
    assert_none(&everything(), |entry| {
        fault(entry.gold.ticks() > entry.gold_time(), entry.gold.ticks())
    });
}

#[test]
#[ignore = "searches the whole campaign; run it with --release"]
fn there_are_no_traps_and_one_run_takes_every_star() {
    assert_none(&everything(), |entry| {
        let findings = Search::default()
            .with_traps()
            .with_budget(400_000_000)
            .run(&entry.rules());
        let report = findings.trap_report().unwrap();
        let leads_on = report
            .stars_then_goal()
            .iter()
            .chain(report.checkpoints_then_goal());
        let answers: Vec<_> = leads_on.copied().chain([report.all_stars()]).collect();
        let traps: Vec<_> = report.traps().iter().map(|it| it.position()).collect();
        let is_sound =
            report.is_complete() && traps.is_empty() && answers.iter().all(|it| *it == Some(true));
        fault(!is_sound, (traps, answers))
    });
}

#[test]
#[ignore = "searches the whole campaign; run it with --release"]
fn on_the_first_campaign_the_fastest_route_is_no_slower_than_the_stored_one() {
    let folder = folder("tests/format-1/campaign");
    let routes: Vec<_> = folder
        .join("routes")
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().path())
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
