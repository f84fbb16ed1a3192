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
    let mut stretches = Vec::new();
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
        stretches.push(plain.checkpoints_reached().len() + 1);
        ratings.push((name, plain.difficulty().cloned()));
    }
    println!("median {:.1} s", quantile(&mut times, 0.5));
    assert_fair(&ratings);
    let (levels, proofs) = ratings.split_at(LEVELS);
    let [levels, proofs] = [levels, proofs].map(novice_deaths);
    assert_deaths_rise(&levels);
    assert_proofs_are_hardest(&proofs, &levels, &stretches);
}

/// For those that were rated.
fn novice_deaths(ratings: &[(String, Option<Difficulty>)]) -> Vec<Deaths> {
    let rated = ratings.iter().filter_map(|(_, rated)| rated.as_ref());
    let deaths = |rated: &Difficulty| Deaths {
        mean: rated.deaths(Skill::Novice),
        standard_error: rated.deaths_error(Skill::Novice),
    };
    rated.map(deaths).collect()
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

/// A novice's deaths in a level, or the mean over several.
#[derive(Clone, Copy, Debug)]
struct Deaths {
    mean: f64,
    standard_error: f64,
}

impl Deaths {
    fn mean_of(levels: &[Self]) -> Self {
        let count = levels.len() as f64;
        let variance: f64 = levels
            .iter()
            .map(|level| level.standard_error.powi(2))
            .sum();
        Self {
            mean: levels.iter().map(|level| level.mean).sum::<f64>() / count,
            standard_error: variance.sqrt() / count,
        }
    }

    /// Whether it is lower than `other` by more than the players' luck explains.
    fn is_clearly_below(self, other: Self) -> bool {
        self.mean + 2.0 * self.standard_error.hypot(other.standard_error) < other.mean
    }
}

fn assert_deaths_rise(levels: &[Deaths]) {
    assert_eq!(levels.len(), LEVELS, "every level gets a figure");
    assert!(levels[0].mean < 0.02, "the first level kills");

    let chapters: Vec<_> = levels
        .chunks(LEVELS_IN_A_CHAPTER)
        .map(Deaths::mean_of)
        .collect();
    for pair in chapters.windows(2) {
        assert!(!pair[1].is_clearly_below(pair[0]), "{chapters:?}");
    }
    assert!(chapters[4].mean >= 4.0 * chapters[0].mean, "{chapters:?}");
    for (levels, chapter) in levels.chunks(LEVELS_IN_A_CHAPTER).zip(&chapters) {
        assert!(levels[0].mean < chapter.mean, "no breather in {levels:?}");
    }
}

/// A proof is one short room, so it is set beside the mean stretch between two checkpoints of each
/// level, and not beside a whole level that is five times as long.
fn assert_proofs_are_hardest(proofs: &[Deaths], levels: &[Deaths], stretches: &[usize]) {
    assert!(proofs.len() >= 7, "nine in ten get a figure");
    for (level, stretches) in levels.iter().zip(stretches) {
        let in_a_stretch = level.mean / *stretches as f64;
        for proof in proofs {
            assert!(
                proof.mean > in_a_stretch,
                "{proof:?} is below {in_a_stretch}"
            );
        }
    }
}
