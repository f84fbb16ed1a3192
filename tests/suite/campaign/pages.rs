//! What is drawn and written on each page: its advice, its secret and its hazards.

use jumpnote::internals::buried_hazards;
use jumpnote::{Event, Search};

use super::*;

/// Advice has a demo that starts within this many tiles of it.
const BESIDE: f64 = 28.0;

struct Demo {
    at: [f64; 2],
    inputs: Inputs,
}

fn demos(entry: &Entry) -> Vec<Demo> {
    let read = |table: &Table| {
        let lines = table["inputs"].as_str().unwrap().replace(' ', "\n");
        Demo {
            at: point(&table["at"]),
            inputs: Inputs::parse("demo", &lines).unwrap(),
        }
    };
    entry.tables("demo").iter().map(read).collect()
}

impl Demo {
    /// The state that it ends in, and whether `event` came on the way. It must not die.
    fn play(&self, entry: &Entry, event: Event) -> (State, bool) {
        let rules = entry.rules();
        let mut state = rules.start_at(self.at).unwrap();
        let mut has_come = false;
        for held in self.inputs.iter() {
            has_come |= rules.step(&mut state, held).contains(event);
            assert!(!state.is_dead(), "{} at {:?}", entry.id, self.at);
        }
        (state, has_come)
    }

    fn presses(&self, button: Buttons) -> bool {
        self.inputs.iter().any(|held| held | button == held)
    }
}

#[test]
fn each_demo_gets_somewhere_and_lands() {
    assert_none(&campaign(), |entry| {
        let falls_short = |demo: &Demo| {
            let (end, _) = demo.play(entry, Event::Land);
            let has_moved = distance(end.position(), demo.at) > 4.0;
            fault(!(has_moved && end.is_grounded()), demo.at)
        };
        demos(entry).iter().flat_map(falls_short).collect()
    });
}

#[test]
fn each_new_move_has_a_demo_that_makes_it() {
    let moves = [
        ("1-1", Event::Jump),
        ("1-3", Event::WallJump),
        ("2-1", Event::Spring),
        ("2-2", Event::RubOut),
        ("2-3", Event::Spring),
        ("2-4", Event::Spring),
        ("3-1", Event::Pen),
        ("4-1", Event::Rope),
    ];
    let entries = campaign();
    for (number, event) in moves {
        let entry = entries.iter().find(|entry| entry.id.starts_with(number));
        let entry = entry.unwrap();
        let is_shown = demos(entry).iter().any(|demo| demo.play(entry, event).1);
        assert!(is_shown, "{number}");
    }
}

#[test]
fn each_note_that_names_a_key_is_followed_by_a_demo_beside_it() {
    let keys = [
        ("{jump}", Buttons::JUMP),
        ("{down}", Buttons::DOWN),
        ("{up}", Buttons::UP),
        ("{right}", Buttons::RIGHT),
    ];
    assert_none(&campaign(), |entry| {
        let demos = demos(entry);
        let is_untried = |note: &Table| {
            let text = note["text"].as_str().unwrap();
            let follows = |demo: &Demo| {
                // The one note that tells the player to let go of a key.
                let is_wanted = !text.contains("Let go of");
                let mut named = keys.iter().filter(|(key, _)| text.contains(key));
                distance(demo.at, point(&note["at"])) < BESIDE
                    && named.all(|(_, button)| demo.presses(*button) == is_wanted)
            };
            fault(text.contains('{') && !demos.iter().any(follows), text)
        };
        entry.tables("note").iter().flat_map(is_untried).collect()
    });
}

#[test]
fn no_hazard_is_buried() {
    let hill = "map = 'P.^.G'\n[[polygon]]\npoints = [[1.5, 0], [2.5, 3], [3.5, 0]]";
    let planted = Level::parse("hill", hill).unwrap();
    assert_eq!(buried_hazards(&planted), [[2.5, 0.5]]);
    assert_none(&everything(), |entry| {
        let buried = buried_hazards(&entry.level);
        fault(!buried.is_empty(), buried)
    });
}

#[test]
#[ignore = "searches five levels; run it with --release"]
fn each_chapter_hides_one_secret_that_can_be_reached() {
    let entries = campaign();
    for chapter in entries.chunks(4) {
        let hiding: Vec<_> = chapter
            .iter()
            .filter(|entry| !entry.tables("secret").is_empty())
            .collect();
        let [entry] = hiding[..] else {
            panic!("{} secrets with {}", hiding.len(), chapter[0].id);
        };
        // The search makes for a goal that is moved to the secret's top right cell.
        let corners = entry
            .tables("secret")
            .into_iter()
            .map(|secret| point(&secret["to"]));
        let [right, top] = corners.max_by(|a, b| a[0].total_cmp(&b[0])).unwrap();
        let mut document = entry.document();
        let map = map_of(&document).replace(['G', 'o'], ".");
        let mut rows: Vec<_> = map.lines().map(String::from).collect();
        let (row, column) = (rows.len() - top as usize, right as usize - 1);
        rows[row].replace_range(column..=column, "G");
        document["map"] = rows.join("\n").into();
        let level = entry.level_from(&document);
        let findings = Search::default().run(&Simulation::new(&level, &entry.profile));
        assert!(findings.route().is_some(), "{}", entry.id);
    }
}

#[test]
fn a_proof_fits_one_screen() {
    for entry in proofs() {
        let document = entry.document();
        let rows: Vec<_> = map_of(&document).lines().collect();
        assert!(
            rows.len() <= 18 && rows.iter().all(|row| row.len() <= 32),
            "{}",
            entry.id
        );
    }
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
        let traps: Vec<_> = report.traps().iter().map(|trap| trap.position()).collect();
        let is_sound = report.is_complete()
            && traps.is_empty()
            && answers.iter().all(|answer| *answer == Some(true));
        fault(!is_sound, (traps, answers))
    });
}
