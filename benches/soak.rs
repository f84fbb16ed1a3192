//! The long soak: `cargo bench --bench soak -- [MILLIONS OF TICKS] [FIRST SEED]`.

#[path = "../tests/suite/soak/mod.rs"]
mod soak;

use std::process::ExitCode;
use std::time::Instant;

use rayon::prelude::*;

fn main() -> ExitCode {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<f64>().ok());
    let millions = numbers.next().unwrap_or(100.0);
    let first_seed = numbers.next().unwrap_or(0.0) as u64;
    let scenarios = (millions * 1e6).round() as u64 / soak::TICKS_A_SCENARIO;
    let started = Instant::now();
    let results: Vec<_> = (first_seed..first_seed + scenarios)
        .into_par_iter()
        .map(soak::soak)
        .collect();

    let faults: Vec<_> = results
        .iter()
        .filter_map(|result| result.as_ref().err())
        .collect();
    // Each with its tick, inputs, level and profile.
    for fault in &faults {
        println!("{fault}");
    }
    let ticks: u64 = results.iter().flatten().sum();
    println!(
        "{ticks} ticks in {scenarios} levels, {} faults, {:.0?}",
        faults.len(),
        started.elapsed()
    );
    ExitCode::from(u8::from(!faults.is_empty()))
}
