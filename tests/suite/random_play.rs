//! A short soak, and proof that its judge can fail.

use crate::soak::judge::{has_tunnelled, least_clearance};
use crate::soak::soak;

#[test]
fn random_play_never_overlaps_tunnels_or_traps() {
    // In the last, a platform shoves the body round the end of a one-way floor within a tick.
    for seed in (0..200).chain([23763]) {
        soak(seed).unwrap_or_else(|fault| panic!("{fault}"));
    }
}

#[test]
fn the_judge_sees_overlap_and_tunnelling() {
    let sliver = [vec![[0.0, 3.0], [9.0, 3.0], [9.0, 3.01], [0.0, 3.01]]];
    assert!(
        least_clearance(&sliver, [4.0, 3.45]) < 1.0 && least_clearance(&sliver, [4.0, 3.47]) > 1.0
    );
    assert!(has_tunnelled(&sliver, [4.0, 4.0], [4.2, 2.0], [1.0; 2]));
    assert!(!has_tunnelled(&sliver, [8.5, 3.5], [9.4, 2.0], [1.0; 2]));
}
