//! Does the search miss anything that plain play can do?
//! `cargo bench --bench families -- [LEVELS] [FIRST SEED]`. Each miss is written to a folder.

#[path = "../tests/suite/families.rs"]
mod families;

use std::process::ExitCode;
use std::time::Instant;

use families::{Family, Puzzle};
use jumpnote::{Search, Simulation};
use rayon::prelude::*;

fn main() -> ExitCode {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<u64>().ok());
    let each = numbers
        .next()
        .unwrap_or(2000)
        .div_ceil(Family::ALL.len() as u64);
    let first_seed = numbers.next().unwrap_or(0);
    let (folder, mut all_misses) = (std::env::temp_dir().join("jumpnote-misses"), 0);
    for family in Family::ALL {
        let search = |seed| {
            let puzzle = Puzzle::new(family, seed);
            let ((level, profile), started) = (puzzle.load(), Instant::now());
            let is_missed = Search::default()
                .run(&Simulation::new(&level, &profile))
                .route()
                .is_none();
            if is_missed {
                std::fs::create_dir_all(&folder).unwrap();
                let texts = [
                    puzzle.level(),
                    puzzle.profile.clone(),
                    puzzle.inputs().to_string(),
                ];
                for (ending, text) in ["toml", "jump.toml", "inputs"].into_iter().zip(texts) {
                    std::fs::write(folder.join(format!("{family:?}-{seed}.{ending}")), text)
                        .unwrap();
                }
            }
            (started.elapsed().as_secs_f64(), is_missed)
        };
        let mut results: Vec<_> = (first_seed..first_seed + each)
            .into_par_iter()
            .map(search)
            .collect();
        results.sort_by(|a, b| a.0.total_cmp(&b.0));
        let misses = results.iter().filter(|(_, is_missed)| *is_missed).count();
        let [median, longest] =
            [results.len() / 2, results.len() - 1].map(|index| results[index].0);
        println!(
            "{:<8}{misses:>3} missed of {each}; median {median:.3} s, longest {longest:.2} s",
            format!("{family:?}")
        );
        all_misses += misses;
    }
    if all_misses > 0 {
        println!("The misses are in {}", folder.display());
    }
    ExitCode::from(u8::from(all_misses > 0))
}
