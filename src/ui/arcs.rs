//! The arcs that the editor and the lab draw of a jump.

use crate::analysis::flight::{Press, flight};
use crate::collision::{Footing, Owner};
use crate::geometry::Point;
use crate::sim::state::Phase;
use crate::sim::{Buttons, Simulation, State};

/// A drawn arc is cut off after this many ticks.
const LONGEST_ARC: usize = 600;

/// A [`flight`] short enough to draw.
pub fn arc(rules: &Simulation, from: &State, press: Press, steering: Buttons) -> Vec<Point> {
    flight(rules, from, press, steering, LONGEST_ARC)
}

/// The arc of a held jump from `feet` at full speed, if there is room for the body there.
pub fn running_arc(rules: &Simulation, feet: Point, steering: Buttons) -> Option<Vec<Point>> {
    let mut state = rules.start_at(feet.into()).ok()?;
    state.core.player.run = steering.steering() * rules.profile.run.speed;
    // Stand it on an imaginary floor, so that it can jump even from mid-air.
    state.core.player.phase = Phase::Grounded(Footing::level(Owner::Terrain));
    Some(arc(rules, &state, Press::Held, steering))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Level, Profile};

    #[test]
    fn the_drawn_arc_is_the_path_then_flown() {
        let level = Level::parse(
            "",
            "map = '''\n....##......\n\n\n.P.....=../#\n############'''",
        )
        .unwrap();
        for name in Profile::preset_names() {
            let profile = Profile::preset(name).unwrap();
            let rules = Simulation::new(&level, &profile);
            for (press, held_ticks) in [(Press::Tap, 1), (Press::Held, usize::MAX)] {
                let mut state = rules.start();
                for _ in 0..4 {
                    rules.step(&mut state, Buttons::RIGHT);
                }
                let drawn = arc(&rules, &state, press, Buttons::RIGHT);

                let mut flown = vec![state.feet()];
                while flown.len() == 1 || !state.is_grounded() {
                    let jump = if flown.len() <= held_ticks {
                        Buttons::JUMP
                    } else {
                        Buttons::NONE
                    };
                    rules.step(&mut state, Buttons::RIGHT | jump);
                    flown.push(state.feet());
                }
                assert!(drawn.len() > 8);
                assert_eq!(drawn, flown, "{name}");
            }
        }
    }
}
