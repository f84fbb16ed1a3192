//! What happens to the simulated players. One test, as the ratings take minutes.

use jumpnote::{Difficulty, Search, Skill};

use super::*;

#[test]
#[ignore = "rates the whole campaign; run it with --release"]
fn it_is_fair_and_deaths_rise_from_chapter_to_chapter() {
    let entries = everything();
    let rate = |entry: &Entry| {
        let findings = Search::default().with_difficulty().run(&entry.rules());
        findings.difficulty().cloned()
    };
    let ratings: Vec<_> = entries.par_iter().with_max_len(1).map(rate).collect();
    let novice_deaths = |rated: &Difficulty| rated.deaths(Skill::Novice);

    let mut faults = Vec::new();
    for (index, (entry, rated)) in entries.iter().zip(&ratings).enumerate() {
        let Some(rated) = rated else {
            println!("{}: no figure", entry.id);
            continue;
        };
        let window = rated.tightest().map_or(u32::MAX, |moment| moment.window());
        let blind = rated.blind_moments().count();
        println!(
            "{}: {:.2} deaths, window {window}",
            entry.id,
            novice_deaths(rated)
        );
        let least_window = if index < 20 { 6 } else { 3 };
        faults.extend(fault(
            window < least_window || blind > 0,
            (&entry.id, window, blind),
        ));
    }
    assert!(faults.is_empty(), "{faults:?}");

    let (levels, proofs) = ratings.split_at(20);
    let rated_level = |rated: &Option<Difficulty>| novice_deaths(rated.as_ref().unwrap());
    let levels: Vec<_> = levels.iter().map(rated_level).collect();
    let proofs: Vec<_> = proofs.iter().flatten().map(novice_deaths).collect();
    assert!(proofs.len() >= 7, "nine in ten get a figure");
    assert!(levels[0] < 0.02);

    let mean = |deaths: &[f64]| deaths.iter().sum::<f64>() / deaths.len() as f64;
    let chapters: Vec<_> = levels.chunks(4).map(mean).collect();
    assert!(chapters.is_sorted(), "{chapters:?}");
    assert!(chapters[4] >= 4.0 * chapters[0], "{chapters:?}");
    assert!(mean(&proofs) > chapters[4], "{proofs:?}");
    for chapter in levels.chunks(4) {
        assert!(chapter[0] < mean(chapter), "no breather in {chapter:?}");
    }
}
