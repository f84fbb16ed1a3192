//! The order of a tick.

use super::scene::{Scene, TickLog};
use super::state::{Core, Fall, Home, Life, Phase, Player, Ropes, Stars};
use super::{Buttons, Event, Events, Simulation, State};
use crate::collision::{Body, Path};
use crate::geometry::Vector;
use crate::level::machines::Chase;
use crate::level::meter::Meter;
use crate::level::solids::Solids;

/// One tick in progress: the parts of the [`State`] that it changes, and what one phase passes on
/// to the next. Each phase is a method, in the file for its topic.
pub struct Tick<'a> {
    pub rules: &'a Simulation<'a>,
    pub buttons: Buttons,
    /// The body as it moves. `player.feet` stays where the tick began until the tick is over.
    pub body: Body<'a, Scene<'a>>,
    pub player: &'a mut Player,
    pub ropes: &'a mut Ropes,
    pub stars: &'a mut Stars,
    pub life: &'a mut Life,
    pub checkpoint: &'a mut Option<u16>,
    pub home: &'a mut Home,
    pub pen: &'a mut Option<u16>,
    pub chase: &'a mut Chase,
    /// Ticks since the last respawn, when this tick began.
    pub clock: u32,
    /// The velocity of the platform that has carried the body during this tick.
    pub carrier_velocity: Option<Vector>,
    /// How far a one-way floor has lifted the flying body during this tick. It counts as part of a
    /// rise, so a jump that outruns such a floor gains nothing from it.
    pub floor_lift: f64,
    /// The total acceleration from the fields that the body is in, in tiles/s².
    pub field_push: Vector,
    pub events: Events,
}

impl Tick<'_> {
    /// Plays one tick for a living player. Returns what happened, and the work that it took.
    pub fn play(
        rules: &Simulation,
        state: &mut State,
        buttons: Buttons,
        log: Option<&TickLog>,
    ) -> (Events, Meter) {
        let State {
            core,
            ropes,
            crumbling_blocks,
            stars,
        } = state;
        let Core {
            player,
            life,
            checkpoint,
            home,
            pen,
            pads,
            clock,
            chase,
            ..
        } = core;
        let mut path = Path::new();
        let mut solids = Solids::new(rules.level, *clock, player.feet);
        solids.active_machines = rules.active_machines;
        let scene = Scene {
            solids,
            pads,
            only_pad: None,
            crumbling_blocks,
            log,
        };
        let body = Body::new(scene, player.feet, &mut path);

        let mut tick = Tick {
            rules,
            buttons,
            body,
            player,
            ropes,
            stars,
            life,
            checkpoint,
            home,
            pen,
            chase,
            clock: *clock,
            carrier_velocity: None,
            floor_lift: 0.0,
            field_push: Vector::zeros(),
            events: Events::default(),
        };
        tick.phases();
        if let Some(log) = log {
            log.path.replace(tick.body.path().to_vec());
        }
        tick.player.velocity = (tick.body.feet() - tick.player.feet) * rules.rate;
        tick.player.feet = tick.body.feet();
        (tick.events, tick.body.world.solids.meter)
    }

    pub fn meter(&self) -> &Meter {
        &self.body.world.solids.meter
    }

    fn phases(&mut self) {
        if self.buttons.holds(Buttons::BACK) && !self.player.held.holds(Buttons::BACK) {
            return self.die();
        }
        self.update_down_key();
        self.update_jump_timers();
        self.age_ramp();
        self.age_walls();
        self.age_crumbling_blocks();
        self.move_springs();
        if self.move_platforms().is_err() {
            return self.die();
        }
        self.apply_fields();
        self.steer();
        self.take_off();
        self.lift_off_in_updraught();
        match self.player.phase {
            Phase::Grounded(footing) => self.walk(footing),
            Phase::Rising(rise) => self.rise(rise),
            Phase::Launched(speed) => self.fly_launched(speed),
            Phase::Falling(fall) => self.fall(fall),
            Phase::OnRope(grip) => self.swing(grip),
        }
        if let Some(footing) = self.player.footing() {
            self.start_crumbling(footing.owner);
        }
        self.move_ropes();
        self.touch_things();
        self.hurry_erasers();
    }

    pub fn die(&mut self) {
        *self.life = Life::Dead { ticks: 0 };
        self.player.phase = Phase::Falling(Fall::default());
        self.events.add(Event::Die);
    }
}
