//! The camera. It looks ahead of a run, and holds its height through a jump.

use crate::geometry::{Bounds, Point, Vector, approach, point};
use crate::sim::State;
use crate::sim::state::Phase;
use crate::tick::DT;

/// What the game shows, in tiles, and in a window of 16:9.
pub const VIEW_HEIGHT: f64 = 18.0;
pub const WIDE_VIEW: Vector = Vector::new(VIEW_HEIGHT * 16.0 / 9.0, VIEW_HEIGHT);
/// How many tiles show beyond the map's sides, for the binding and the page's edges.
pub const MARGIN_BOTTOM_LEFT: Vector = Vector::new(3.0, 0.7);
pub const MARGIN_TOP_RIGHT: Vector = Vector::new(1.6, 0.0);
/// How far ahead of a full run it looks, in tiles.
const LOOK_AHEAD: f64 = 3.5;
/// Below this speed, in tiles a second, the look-ahead stays as it is.
const SLOWEST_LED_SPEED: f64 = 1.0;
/// How fast the look-ahead changes, in tiles a second, and how fast after the body turns round.
const LOOK_AHEAD_RATE: f64 = 4.0;
const TURNING_RATE: f64 = 7.0;
/// Above this speed, in tiles a second, it looks further ahead: by `LEAD_SECONDS` of the excess.
const RUN_SPEED: f64 = 9.0;
const LEAD_SECONDS: f64 = 0.6;
/// In a fall it looks down by this many seconds of the fall's speed, and at least this many tiles.
const FALL_LEAD_SECONDS: f64 = 0.35;
const LEAST_FALL_LEAD: f64 = 2.0;
/// How many tiles above the ground it centres.
const EYE_HEIGHT: f64 = 1.5;
/// How many tiles the body rises before the camera follows: in a jump, and on a rope.
const JUMP_DEAD_ZONE: f64 = 4.4;
const ROPE_DEAD_ZONE: f64 = 2.0;
/// Standing with Up or Down held for `PEEK_DELAY_TICKS` looks `PEEK_TILES` that way.
const PEEK_DELAY_TICKS: u32 = 18;
const PEEK_TILES: f64 = 6.0;
/// However fast the body goes, it is kept within this share of the view.
const SAFE_SHARE: f64 = 0.85;
/// The share of the way to its target that it goes each tick.
const FOLLOW: Vector = Vector::new(0.12, 0.075);

#[derive(Clone, Default)]
pub struct Camera {
    /// Where it was on the last two ticks; `None` until it has been aimed.
    centres: Option<[Point; 2]>,
    /// How many tiles to the right of the body it looks; negative for the left.
    ahead: f64,
    /// The height that it treats as the ground.
    floor: f64,
    /// For how many ticks the body has stood with Up or Down held.
    peeking: u32,
}

impl Camera {
    /// `view` is the size of what shows, in tiles, and `level` is all that there is to see.
    pub fn follow(&mut self, state: &State, view: Vector, level: &Bounds) {
        let feet = state.feet();
        self.update_look_ahead(state, view);
        self.update_floor(state);
        self.update_peeking(state);
        let height = self.floor + EYE_HEIGHT + self.vertical_lead(state, view) + self.peek(state);
        let target = kept_on_page(point(feet.x + self.ahead, height), feet, view, level);

        let before = self.centres.map_or(target, |[_, now]| now);
        let eased = before + (target - before).component_mul(&FOLLOW);
        // Easing may lag only as far as keeps the body in the picture.
        let keep = Bounds::around(point(feet.x, feet.y.max(0.0)), view / 2.0 * SAFE_SHARE);
        let kept = eased
            .sup(&keep.min.inf(&target))
            .inf(&keep.max.sup(&target));
        self.centres = Some([before, kept]);
    }

    fn update_look_ahead(&mut self, state: &State, view: Vector) {
        let speed = horizontal_speed(state);
        if speed.abs() > SLOWEST_LED_SPEED {
            let excess = excess_speed(speed);
            let has_turned = self.ahead * speed < 0.0;
            let rate = excess
                + if has_turned {
                    TURNING_RATE
                } else {
                    LOOK_AHEAD_RATE
                };
            let wanted = (LOOK_AHEAD.min(view.x / 7.0) + excess * LEAD_SECONDS).min(view.x * 0.4);
            self.ahead = approach(self.ahead, wanted.copysign(speed), rate * DT);
        }
    }

    fn update_floor(&mut self, state: &State) {
        let height = state.feet().y;
        self.floor = match state.core.player.phase {
            _ if self.centres.is_none() => height,
            Phase::Grounded(_) => height,
            Phase::OnRope(_) => self.floor.clamp(height - ROPE_DEAD_ZONE, height),
            _ => self.floor.clamp(height - JUMP_DEAD_ZONE, height),
        };
    }

    fn update_peeking(&mut self, state: &State) {
        let player = &state.core.player;
        let is_peeking = state.is_grounded() && player.run == 0.0 && player.held.climbing() != 0.0;
        self.peeking = if is_peeking { self.peeking + 1 } else { 0 };
    }

    /// How many tiles up it looks to show what is coming: along a hill at speed, or down in a fall.
    fn vertical_lead(&self, state: &State, view: Vector) -> f64 {
        let player = &state.core.player;
        let is_dropping = self.floor >= state.feet().y && !state.is_grounded();
        match player.footing() {
            Some(footing) => {
                let speed = horizontal_speed(state);
                let lead = footing.slope * excess_speed(speed).copysign(speed) * LEAD_SECONDS;
                lead.clamp(-view.y / 2.5, view.y / 4.0)
            }
            None if is_dropping => (player.velocity.y * FALL_LEAD_SECONDS)
                .min(-LEAST_FALL_LEAD)
                .max(-view.y / 2.0),
            None => 0.0,
        }
    }

    /// How many tiles up it looks because Up or Down is held.
    fn peek(&self, state: &State) -> f64 {
        if self.peeking > PEEK_DELAY_TICKS {
            state.core.player.held.climbing() * PEEK_TILES
        } else {
            0.0
        }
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

/// In tiles a second, to the right.
fn horizontal_speed(state: &State) -> f64 {
    state.core.player.run + state.core.player.drift
}

/// How much faster than an ordinary run `speed` is.
fn excess_speed(speed: f64) -> f64 {
    (speed.abs() - RUN_SPEED).max(0.0)
}

/// The centre nearest to `wanted` that shows only the page, unless the `feet` are near or over its top.
fn kept_on_page(wanted: Point, feet: Point, view: Vector, level: &Bounds) -> Point {
    let half = view / 2.0;
    let page = Bounds {
        min: level.min - MARGIN_BOTTOM_LEFT,
        max: level.max + MARGIN_TOP_RIGHT,
    };
    let x = if page.size().x > view.x {
        wanted.x.clamp(page.min.x + half.x, page.max.x - half.x)
    } else {
        page.centre().x
    };
    let top = (page.max.y - 0.1).max(feet.y + 3.0);
    point(x, wanted.y.min(top - half.y).max(page.min.y + half.y))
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
