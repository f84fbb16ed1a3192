//! Each level needs what it features.

use jumpnote::Search;

use super::*;

/// The work that the search gets, with a feature and without it.
const BUDGET: u64 = 20_000_000;

#[derive(Clone, Copy, Debug)]
enum Feature {
    /// Every table of this kind.
    Piece(&'static str),
    PencilGround,
    /// Springs that are softer than the default.
    SoftSprings,
    /// A part of the jump, which this line of a profile takes away.
    Move(&'static str),
}

use Feature::{Move, PencilGround, Piece, SoftSprings};

/// For each level before the last chapter, whose features are hazards.
const FEATURES: [&[Feature]; 16] = [
    &[Move("jump.height = 0.5")],
    &[Move("assist.release_cut = 0")],
    &[Move("wall.kick_speed = 0")],
    &[Move("run.slope_pull = 0")],
    &[Piece("spring")],
    &[PencilGround],
    &[Piece("spring"), Move("assist.fast_fall_speed = 0")],
    &[SoftSprings],
    &[Piece("pen"), Piece("field")],
    &[Piece("field")],
    &[Piece("platform"), Move("assist.platform_carry = 0")],
    &[Piece("pen"), Piece("field")],
    &[Piece("rope")],
    &[Piece("rope")],
    &[Piece("rope")],
    &[Piece("rope"), Piece("pen")],
];

/// The level and its jump, with no stars to look for, and less a `feature`.
fn without(entry: &Entry, feature: Option<Feature>) -> (Level, Profile) {
    let mut document = entry.document();
    let mut profile = entry.profile.clone();
    document["map"] = map_of(&document).replace('o', ".").into();
    match feature {
        None => {}
        Some(Piece(kind)) => assert!(document.remove(kind).is_some(), "{}", entry.id),
        Some(PencilGround) => document["map"] = map_of(&document).replace('%', ".").into(),
        Some(SoftSprings) => {
            for spring in document["spring"]
                .as_array_of_tables_mut()
                .unwrap()
                .iter_mut()
            {
                spring["stiffness"] = 3000.into();
            }
        }
        Some(Move(line)) => {
            let text = format!("base = {}\n{line}", document["jump"]);
            profile = Profile::parse("jump", &text).unwrap();
        }
    }
    (entry.level_from(&document), profile)
}

#[test]
#[ignore = "searches the whole campaign; run it with --release"]
fn each_level_has_a_route_with_what_it_features_and_none_without() {
    let entries = campaign();
    assert_none(&entries[..FEATURES.len()], |entry| {
        let has_route = |feature: Option<Feature>| {
            let (level, profile) = without(entry, feature);
            let search = Search::default().with_budget(BUDGET);
            let findings = search.run(&Simulation::new(&level, &profile));
            findings.route().is_some()
        };
        let index = entries.iter().position(|other| other.id == entry.id);
        let mut faults = fault(!has_route(None), "no route as it is");
        for feature in FEATURES[index.unwrap()] {
            faults.extend(fault(has_route(Some(*feature)), feature));
        }
        faults
    });
}

/// Par is played without looking, after each of many waits, with one kind of hazard at a time.
#[test]
fn a_featured_hazard_kills_a_blind_run_more_often_than_not() {
    const WAITS: usize = 60;
    assert_none(&campaign()[FEATURES.len()..], |entry| {
        let hazards = match &entry.id[..3] {
            "5-1" | "5-2" => &["pendulum"][..],
            "5-3" => &["pendulum", "eraser"],
            _ => &["eraser"],
        };
        let spares = |hazard: &&str| {
            let mut document = entry.document();
            document.remove(if *hazard == "eraser" {
                "pendulum"
            } else {
                "eraser"
            });
            let alone = entry.level_from(&document);
            let rules = Simulation::new(&alone, &entry.profile);
            let dies = |wait: &usize| {
                let buttons = std::iter::repeat_n(Buttons::NONE, wait * 17).chain(entry.par.iter());
                play(&rules, buttons).iter().any(State::is_dead)
            };
            let deaths = (1..=WAITS).filter(dies).count();
            fault(deaths <= WAITS / 2, (hazard, deaths))
        };
        hazards.iter().flat_map(spares).collect()
    });
}
