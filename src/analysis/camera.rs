//! The camera. It looks ahead of a run, and holds its height through a jump.

use crate::geometry::{Bounds, Point, Vector, approach, point};
use crate::sim::State;
use crate::sim::state::Phase;
use crate::tick::DT;

/// What the game shows, in tiles, and in a window of 16:9.
pub const VIEW_HEIGHT: f64 = 18.0;
pub const WIDE_VIEW: Vector = Vector::new(VIEW_HEIGHT * 16.0 / 9.0, VIEW_HEIGHT);
/// How many tiles show beyond the map's left side and bottom, and beyond its right side and top. The
/// binding and the page's edges are there.
pub const MARGINS: [Vector; 2] = [Vector::new(3.0, 0.7), Vector::new(1.6, 0.0)];
/// How far ahead of a full run it looks, in tiles.
const LOOK_AHEAD: f64 = 3.5;
/// Above this speed, in tiles a second, it looks further by this many seconds of the difference.
const RUN: f64 = 9.0;
const LEAD: f64 = 0.6;
/// How far above the ground it centres, and how high a jump goes before it follows.
const EYE_HEIGHT: f64 = 1.5;
const HEADROOM: f64 = 4.4;
/// Standing with Up or Down held for this many ticks looks this many tiles that way.
const PEEK: (u32, f64) = (18, 6.0);
/// The share of the way to its target that it goes each tick.
const FOLLOW: Vector = Vector::new(0.12, 0.075);

#[derive(Clone, Default)]
pub struct Camera {
    /// Where it was on the last two ticks; `None` until it has been aimed.
    centres: Option<[Point; 2]>,
    ahead: f64,
    /// The height that it treats as the ground.
    floor: f64,
    /// For how many ticks the body has stood with Up or Down held.
    peeking: u32,
}

impl Camera {
    /// `view` is the size of what shows, in tiles, and `level` is all that there is to see.
    pub fn follow(&mut self, state: &State, view: Vector, level: &Bounds) {
        let (player, feet) = (&state.core.player, state.feet());
        let speed = player.run + player.drift;
        let haste = (speed.abs() - RUN).max(0.0);
        if speed.abs() > 1.0 {
            let pace = haste + if self.ahead * speed < 0.0 { 7.0 } else { 4.0 };
            let wanted = (LOOK_AHEAD.min(view.x / 7.0) + haste * LEAD).min(view.x * 0.4);
            self.ahead = approach(self.ahead, wanted.copysign(speed), pace * DT);
        }
        self.floor = match player.phase {
            _ if self.centres.is_none() => feet.y,
            Phase::Grounded(_) => feet.y,
            Phase::OnRope(_) => self.floor.clamp(feet.y - 2.0, feet.y),
            _ => self.floor.clamp(feet.y - HEADROOM, feet.y),
        };
        // In a long fall it looks down, to show what is coming.
        let is_dropping = self.floor >= feet.y && !state.is_grounded();
        let below = match player.footing() {
            None if is_dropping => (player.velocity.y * 0.35).min(-2.0).max(-view.y / 2.0),
            // At speed it looks along a hill as well.
            Some(footing) => {
                (footing.slope * haste.copysign(speed) * LEAD).clamp(-view.y / 2.5, view.y / 4.0)
            }
            None => 0.0,
        };
        let is_peeking = state.is_grounded() && player.run == 0.0 && player.held.climbing() != 0.0;
        self.peeking = if is_peeking { self.peeking + 1 } else { 0 };
        let peek = if self.peeking > PEEK.0 {
            player.held.climbing() * PEEK.1
        } else {
            0.0
        };
        let wanted = point(feet.x + self.ahead, self.floor + EYE_HEIGHT + below + peek);

        let half = view / 2.0;
        let page = Bounds {
            min: level.min - MARGINS[0],
            max: level.max + MARGINS[1],
        };
        let top = (page.max.y - 0.1).max(feet.y + 3.0);
        let target = point(
            if page.size().x > view.x {
                wanted.x.clamp(page.min.x + half.x, page.max.x - half.x)
            } else {
                page.centre().x
            },
            wanted.y.min(top - half.y).max(page.min.y + half.y),
        );
        let before = self.centres.map_or(target, |[_, now]| now);
        let eased = before + (target - before).component_mul(&FOLLOW);
        // However fast the body goes, it stays in the picture.
        let keep = Bounds::around(point(feet.x, feet.y.max(0.0)), half * 0.85);
        let kept = eased
            .sup(&keep.min.inf(&target))
            .inf(&keep.max.sup(&target));
        self.centres = Some([before, kept]);
    }

    /// Looks to one side, -1 or 1, as it would after a run that way.
    #[cfg(feature = "window")]
    pub fn look_to(&mut self, side: f64) {
        self.ahead = side * LOOK_AHEAD;
    }

    /// Its next move is a cut, and not a pan.
    #[cfg(feature = "window")]
    pub fn cut(&mut self) {
        self.centres = None;
    }

    #[cfg(feature = "window")]
    pub fn is_aimed(&self) -> bool {
        self.centres.is_some()
    }

    pub fn centre(&self, blend: f64) -> Point {
        self.centres
            .map_or(Point::origin(), |[before, now]| before.lerp(&now, blend))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::vector;
    use crate::{Buttons, Level, Profile, Simulation};

    #[test]
    fn it_leads_a_run_and_does_not_bob_with_its_jumps() {
        let map = format!(
            "map = '''\n{}P\n{}'''",
            ".\n.\n".repeat(10),
            ("#".repeat(200) + "\n").repeat(20)
        );
        let (level, profile) = (Level::parse("", &map).unwrap(), Profile::default());
        let rules = Simulation::new(&level, &profile);
        let (mut state, mut camera) = (rules.start(), Camera::default());
        camera.follow(&state, vector(32.0, 18.0), &level.bounds());
        for tick in 0..400 {
            rules.step(
                &mut state,
                if tick % 50 < 30 {
                    Buttons::RIGHT | Buttons::JUMP
                } else {
                    Buttons::RIGHT
                },
            );
            camera.follow(&state, vector(32.0, 18.0), &level.bounds());
            assert!((camera.centre(1.0).y - 21.5).abs() < 0.3, "{tick}");
        }
        assert!(camera.centre(1.0).x > state.feet().x + 2.0);
    }

    #[test]
    fn standing_with_down_or_up_held_looks_that_way_and_a_tap_does_not() {
        let map = format!("map = '''\n{}P\n{}'''", ".\n".repeat(30), "#\n".repeat(30));
        let (level, profile) = (Level::parse("", &map).unwrap(), Profile::default());
        let rules = Simulation::new(&level, &profile);
        let height_after = |buttons, ticks| {
            let (mut state, mut camera) = (rules.start(), Camera::default());
            for _ in 0..ticks {
                rules.step(&mut state, buttons);
                camera.follow(&state, WIDE_VIEW, &level.bounds());
            }
            camera.centre(1.0).y.round()
        };
        assert_eq!(
            height_after(Buttons::DOWN, 12),
            height_after(Buttons::NONE, 90)
        );
        assert_eq!(
            [Buttons::DOWN, Buttons::UP].map(|buttons| height_after(buttons, 90)),
            [26.0, 37.0]
        );
    }

    #[test]
    fn it_leads_further_at_speed() {
        let level = Level::parse("", &format!("map = '''\nP\n{}'''", "#".repeat(400))).unwrap();
        let lead = |speed: u32| {
            let profile = Profile::parse("", &format!("run.speed = {speed}")).unwrap();
            let rules = Simulation::new(&level, &profile);
            let (mut state, mut camera) = (rules.start(), Camera::default());
            for _ in 0..300 {
                rules.step(&mut state, Buttons::RIGHT);
                camera.follow(&state, vector(32.0, 18.0), &level.bounds());
            }
            camera.centre(1.0).x - state.feet().x
        };
        assert!(lead(20) > lead(9) + 4.0);
    }
}
