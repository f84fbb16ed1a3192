//! The long soak: `cargo bench --bench soak -- [MILLIONS OF TICKS] [FIRST SEED]`.

#[path = "../tests/suite/soak/mod.rs"]
mod soak;

use std::process::ExitCode;
use std::time::Instant;

use rayon::prelude::*;

fn main() -> ExitCode {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<u64>().ok());
    let millions = numbers.next().unwrap_or(100);
    let first_seed = numbers.next().unwrap_or(0);
    let scenarios = millions * 1_000_000 / soak::TICKS_A_SCENARIO;
    let started = Instant::now();
    let results: Vec<_> = (first_seed..first_seed + scenarios)
        .into_par_iter()
        .map(soak::soak)
        .collect();

    let faults: Vec<_> = results
        .iter()
        .filter_map(|result| result.as_ref().err())
        .collect();
    for fault in &faults {
        println!("{}", fault.lines().next().unwrap_or_default());
    }
    if let Some(first) = faults.first() {
        println!("\nThe first in full, with its inputs, level and profile:\n{first}");
    }
    let ticks: u64 = results.iter().flatten().sum();
    println!(
        "{ticks} ticks in {scenarios} levels, {} faults, {:.0?}",
        faults.len(),
        started.elapsed()
    );
    ExitCode::from(u8::from(!faults.is_empty()))
}
