//! The simulated players on the whole campaign: `cargo bench --bench playtest`.
//!
//! It times each rating, and rates the level again in another form. It fails if the campaign is
//! unfair, or does not get harder as it should.

mod common;

use common::variants::disagreements;
use common::{forms, quantile, run_on};
use jumpnote::{Difficulty, Search, Skill};

const LEVELS: usize = 20;
const LEVELS_IN_A_CHAPTER: usize = 4;

fn tightest_window(rated: &Difficulty) -> Option<u32> {
    rated.tightest().map(|moment| moment.window())
}

fn figures(rated: Option<&Difficulty>) -> String {
    let Some(rated) = rated else {
        return "not rated".into();
    };
    let deaths = [Skill::Novice, Skill::Regular, Skill::Expert].map(|skill| rated.deaths(skill));
    format!("{deaths:.2?} {:?}", tightest_window(rated))
}

fn main() {
    let mut times = Vec::new();
    let mut ratings = Vec::new();
    for (name, form) in forms() {
        let search = Search::default().with_difficulty();
        let (plain, seconds, megabytes) = run_on(&form, search);
        let other_form = form.mirrored().raised().nudged().reordered();
        let (other, ..) = run_on(&other_form, search.with_seed(1));
        let differences = match (plain.difficulty(), other.difficulty()) {
            (Some(plain), Some(other)) => disagreements(plain, other),
            _ => Vec::new(),
        };
        println!(
            "{name:<26}{seconds:>6.1} s{megabytes:>5.0} MB  {:<30}{:<30}{}",
            figures(plain.difficulty()),
            figures(other.difficulty()),
            differences.join("; ")
        );
        times.push(seconds);
        ratings.push((name, plain.difficulty().cloned()));
    }
    println!("median {:.1} s", quantile(&mut times, 0.5));
    assert_fair(&ratings);
    assert_deaths_rise(&ratings);
}

/// No moment is blind, or tighter than a level or a proof may be.
fn assert_fair(ratings: &[(String, Option<Difficulty>)]) {
    for (index, (name, rated)) in ratings.iter().enumerate() {
        let Some(rated) = rated else { continue };
        let least_window = if index < LEVELS { 6 } else { 3 };
        let window = tightest_window(rated).unwrap_or(u32::MAX);
        assert!(window >= least_window, "{name} has a window of {window}");
        assert_eq!(rated.blind_moments().count(), 0, "{name} is blind");
    }
}

fn assert_deaths_rise(ratings: &[(String, Option<Difficulty>)]) {
    let novice_deaths = |(_, rated): &(String, Option<Difficulty>)| {
        rated.as_ref().map(|rated| rated.deaths(Skill::Novice))
    };
    let (levels, proofs) = ratings.split_at(LEVELS);
    let levels: Vec<_> = levels.iter().filter_map(novice_deaths).collect();
    let proofs: Vec<_> = proofs.iter().filter_map(novice_deaths).collect();
    assert_eq!(levels.len(), LEVELS, "every level gets a figure");
    assert!(proofs.len() >= 7, "nine in ten get a figure");
    assert!(levels[0] < 0.02, "the first level kills");

    let mean = |deaths: &[f64]| deaths.iter().sum::<f64>() / deaths.len() as f64;
    let chapters: Vec<_> = levels.chunks(LEVELS_IN_A_CHAPTER).map(mean).collect();
    assert!(chapters.is_sorted(), "{chapters:?}");
    assert!(chapters[4] >= 4.0 * chapters[0], "{chapters:?}");
    assert!(mean(&proofs) > chapters[4], "{proofs:?}");
    for chapter in levels.chunks(LEVELS_IN_A_CHAPTER) {
        assert!(chapter[0] < mean(chapter), "no breather in {chapter:?}");
    }
}
