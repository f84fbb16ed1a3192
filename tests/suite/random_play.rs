//! A short soak. `benches/soak.rs` runs the long one.

use crate::soak::soak;

/// Each of these found a fault in the physics.
const SEEDS_WITH_A_PAST: [u64; 21] = [
    203, 226, 384, 398, 506, 614, 920, 1508, 1806, 2565, 3548, 4298, 29621, 1022070, 1047411,
    2011944, 3030559, 3034389, 4028191, 4029690, 4039030,
];

#[test]
fn random_play_breaks_no_guarantee() {
    for seed in (0..150).chain(SEEDS_WITH_A_PAST) {
        soak(seed).unwrap_or_else(|fault| panic!("{fault}"));
    }
}
