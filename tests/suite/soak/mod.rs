//! Random play in random levels, judged by geometry of its own. The long soak runs this too.

pub mod judge;
mod scenario;

use fastrand::Rng;
use judge::{centre, has_tunnelled, least_clearance, near};
use jumpnote::{Buttons, Event, Events, Level, Profile, Simulation, State};
use scenario::{Platform, Point, Scenario};

pub const TICKS_A_SCENARIO: u64 = 2000;
/// The body is put down somewhere new this often.
const TICKS_A_START: u32 = 400;

/// Plays one scenario, and gives the number of ticks played or a report of the first fault.
pub fn soak(seed: u64) -> Result<u64, String> {
    let random = &mut Rng::with_seed(seed);
    let scenario = Scenario::new(random);
    let report = |fault: String| {
        format!(
            "seed {seed}: {fault}\n{}\n{}",
            scenario.level, scenario.profile
        )
    };
    let level =
        Level::parse("soak.toml", &scenario.level).map_err(|error| report(error.to_string()))?;
    let profile = Profile::parse("jump.toml", &scenario.profile)
        .map_err(|error| report(error.to_string()))?;
    let rules = Simulation::new(&level, &profile);

    let mut played = 0;
    while played < TICKS_A_SCENARIO {
        let at = [random.f64() * 24.0, random.f64() * 20.0];
        let Ok(mut state) = rules.start_at(at) else {
            continue;
        };
        let mut watch = Watch {
            scenario: &scenario,
            clock: 0,
            hanging: 0,
            pushing: 0,
            may_hold_rope: false,
            touched: vec![None; scenario.pencil.len()],
        };
        let (mut buttons, mut inputs) = (Buttons::NONE, Vec::new());
        for tick in 1..=TICKS_A_START {
            let (before, held) = (state.clone(), buttons);
            buttons = if random.u8(..10) == 0 {
                random_buttons(random)
            } else {
                buttons
            };
            inputs.push(buttons);
            let events = rules.step(&mut state, buttons);
            watch
                .judge(&before, &state, [held, buttons], events)
                .map_err(|fault| {
                    let inputs: jumpnote::Inputs = inputs.iter().copied().collect();
                    report(format!(
                        "{fault} on tick {tick} from {at:?}: {:?} to {:?}\n{inputs}",
                        before.position(),
                        state.position()
                    ))
                })?;
            played += 1;
        }
    }
    Ok(played)
}

fn random_buttons(random: &mut Rng) -> Buttons {
    let steering = [
        Buttons::LEFT,
        Buttons::RIGHT,
        Buttons::LEFT,
        Buttons::RIGHT,
        Buttons::NONE,
    ][random.usize(..5)];
    let extras = [(Buttons::JUMP, 3), (Buttons::DOWN, 8), (Buttons::UP, 8)];
    extras.into_iter().fold(steering, |held, (button, rarity)| {
        if random.u8(..rarity) == 0 {
            held | button
        } else {
            held
        }
    })
}

fn steering(buttons: Buttons) -> f64 {
    f64::from(i8::from(buttons.holds(Buttons::RIGHT)) - i8::from(buttons.holds(Buttons::LEFT)))
}

struct Watch<'a> {
    scenario: &'a Scenario,
    /// Ticks since the last respawn.
    clock: u32,
    /// Ticks in a row that it has hung still in the air, and that it has pushed without moving.
    hanging: u32,
    pushing: u32,
    may_hold_rope: bool,
    /// For each block of pencil ground, when the body first came against it since the respawn.
    touched: Vec<Option<u32>>,
}

impl Watch<'_> {
    fn judge(
        &mut self,
        before: &State,
        after: &State,
        buttons: [Buttons; 2],
        events: Events,
    ) -> Result<(), &'static str> {
        self.clock = if events.contains(Event::Respawn) {
            0
        } else {
            self.clock + 1
        };
        self.may_hold_rope = (self.may_hold_rope || events.contains(Event::Rope))
            && !after.is_grounded()
            && !after.is_dead();
        if !after
            .position()
            .iter()
            .chain(&after.velocity())
            .all(|value| value.is_finite())
        {
            return Err("NaN");
        }
        let scenario = self.scenario;
        let from = centre(before.position());
        let to = centre(after.position());
        // A crushed body is in the platform that killed it, but never in the ground.
        let slabs = self.slabs(|platform| !platform.one_way && !after.is_dead());
        if least_clearance(&scenario.solids, to).min(least_clearance(&slabs, to)) < 1.0 - 1e-4 {
            return Err("overlap");
        }
        self.check_pencil(from, to, events)?;
        if before.is_dead() || after.is_dead() {
            return Ok(());
        }
        // No profile here spares more than the middle half of the body.
        if least_clearance(&scenario.hazards, to) < 0.5 {
            return Err("alive in a hazard");
        }
        self.check_way(from, to, buttons[1])?;
        self.check_freedom(before, after, buttons, events)
    }

    /// A block is solid until half a second after the body could first have stood on it or kicked it.
    fn check_pencil(&mut self, from: Point, to: Point, events: Events) -> Result<(), &'static str> {
        if events.contains(Event::Respawn) {
            self.touched.fill(None);
        }
        for (block, touched) in self.scenario.pencil.chunks(1).zip(&mut self.touched) {
            let start = if self.clock == 0 { to } else { from };
            if near(block, start, to, [1.0; 2]).next().is_some() {
                let since = *touched.get_or_insert(self.clock);
                if self.clock < since + 29 && least_clearance(block, to) < 1.0 - 1e-4 {
                    return Err("overlap with pencil ground");
                }
            }
        }
        Ok(())
    }

    fn slabs(&self, counts: impl Fn(&Platform) -> bool) -> Vec<Vec<Point>> {
        let platforms = self
            .scenario
            .platforms
            .iter()
            .filter(|platform| counts(platform));
        platforms
            .map(|platform| platform.slab(platform.top(self.clock)))
            .collect()
    }

    fn check_way(&self, from: Point, to: Point, buttons: Buttons) -> Result<(), &'static str> {
        let scenario = self.scenario;
        // A slide strays from the straight line by as much as its slope allows; a nudge by a tile.
        let stray = |from: Point, to: Point| {
            [
                1.0 + (to[1] - from[1]).abs().min(8.0) * 0.5,
                1.0 + (to[0] - from[0]).abs(),
            ]
        };
        if has_tunnelled(&scenario.solids, from, to, stray(from, to)) {
            return Err("tunnelling");
        }
        for platform in scenario
            .platforms
            .iter()
            .filter(|platform| !platform.one_way)
        {
            let relative =
                |at: Point, clock| [0, 1].map(|axis| at[axis] - platform.top(clock)[axis]);
            let (from, to) = (relative(from, self.clock - 1), relative(to, self.clock));
            if has_tunnelled(&[platform.slab([0.0; 2])], from, to, stray(from, to)) {
                return Err("tunnelling through a platform");
            }
        }
        let falls_through = |&[left, right]: &[Point; 2]| {
            let share = |at: Point| (at[0] - left[0]) / (right[0] - left[0]);
            let above = |at: Point| at[1] - 0.45 - left[1] - share(at) * (right[1] - left[1]);
            let is_over = |at: Point| (0.0..1.0).contains(&share(at));
            is_over(from) && is_over(to) && above(from) >= -1e-9 && above(to) < -1e-3
        };
        // In one long drop it may run off the floor's end, and a wall may slide it back underneath.
        // Or a platform that is on it may shove it off the end, and it may steer back underneath.
        let is_shoved = || {
            let solid = scenario.platforms.iter().filter(|it| !it.one_way);
            let slabs: Vec<_> = solid.map(|it| it.slab(it.top(self.clock - 1))).collect();
            least_clearance(&slabs, from) < 1.01
        };
        let is_slid_back =
            (to[0] - from[0]) * steering(buttons) < 0.0 && (from[1] - to[1] > 0.5 || is_shoved());
        if !buttons.holds(Buttons::DOWN)
            && !is_slid_back
            && scenario.one_way_floors.iter().any(falls_through)
        {
            return Err("tunnelling through a one-way floor");
        }
        Ok(())
    }

    /// A trapped body hangs in the air, cannot jump, or cannot walk where there is room.
    fn check_freedom(
        &mut self,
        before: &State,
        after: &State,
        [held, buttons]: [Buttons; 2],
        events: Events,
    ) -> Result<(), &'static str> {
        let (at, [vx, vy]) = (centre(after.position()), after.velocity());
        let is_blown = near(&self.scenario.fields, at, at, [0.1; 2])
            .next()
            .is_some();
        let is_hanging =
            !after.is_grounded() && !is_blown && !self.may_hold_rope && vx.abs() + vy.abs() < 1e-6;
        self.hanging = if is_hanging { self.hanging + 1 } else { 0 };

        let side = steering(buttons);
        let platforms = self.slabs(|_| true);
        let is_pushing = after.is_grounded()
            && side != 0.0
            && buttons == held
            && vx.abs() + vy.abs() < 1e-6
            && !is_blown
            && near(&self.scenario.pencil, at, at, [0.6; 2])
                .next()
                .is_none()
            && near(&platforms, at, at, [2.0; 2]).next().is_none();
        self.pushing = if is_pushing { self.pushing + 1 } else { 0 };
        let has_room = || {
            [0.01, 0.05, 0.1].iter().all(|step| {
                // A one-way floor that rises from the feet may lead up into a ceiling.
                let x = at[0] + side * step;
                let floors = self
                    .scenario
                    .one_way_floors
                    .iter()
                    .filter_map(|&[left, right]| {
                        let height = |x: f64| {
                            left[1] + (x - left[0]) * (right[1] - left[1]) / (right[0] - left[0])
                        };
                        ((left[0]..right[0]).contains(&x) && height(at[0]) < at[1] - 0.449)
                            .then(|| height(x) + 0.45)
                    });
                least_clearance(
                    &self.scenario.solids,
                    [x, floors.fold(at[1], f64::max) + 0.002],
                ) > 1.003
            })
        };

        let is_press = buttons.holds(Buttons::JUMP)
            && !held.holds(Buttons::JUMP)
            && !buttons.holds(Buttons::DOWN);
        let is_jump_lost = is_press
            && before.is_grounded()
            && !self.scenario.has_springs
            && !events.contains(Event::Jump);
        match () {
            () if self.hanging > 20 => Err("trapped in the air"),
            () if self.pushing > 3 && has_room() => Err("trapped on the ground"),
            () if is_jump_lost => Err("a lost jump"),
            () => Ok(()),
        }
    }
}
