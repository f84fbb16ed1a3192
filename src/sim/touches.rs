//! What the body touched on its way through a tick. All of it is swept, so speed skips nothing.

use super::Event;
use super::state::{Home, Life};
use super::tick::Tick;
use crate::collision::{EXTENT, RADII, Sensor, centre_of};
use crate::geometry::{Bounds, Vector};
use crate::level::machines::Step;
use crate::level::solids::ActiveMachines;
use crate::level::triggers::{Effect, STAR_RADIUS, Trigger};

/// A body whose feet are below this has fallen out of the map.
const KILL_HEIGHT: f64 = -1.0;

/// What the meter is charged to test one corner of the body's path, one pendulum and one eraser.
const WAYPOINT_WORK: u32 = 4;
const PENDULUM_WORK: u32 = 6;
const ERASER_WORK: u32 = 3;

/// Finds which checkpoint, or which pen, was touched last during a tick.
pub struct LastTouch {
    /// The one that the player has already. It wins a tie.
    held: Option<u16>,
    index: Option<u16>,
    when: f64,
}

impl LastTouch {
    pub fn new(held: Option<u16>) -> Self {
        Self {
            held,
            index: None,
            when: 0.0,
        }
    }

    pub fn add(&mut self, index: u16, when: f64) {
        let wins_tie = when == self.when && self.held == Some(index);
        if self.index.is_none() || when > self.when || wins_tie {
            self.index = Some(index);
            self.when = when;
        }
    }

    pub fn index(&self) -> Option<u16> {
        self.index
    }
}

impl Tick<'_> {
    pub fn touch_things(&mut self) {
        let level = self.rules.level;
        let area =
            Bounds::of(self.body.path().iter().map(|corner| centre_of(corner.feet))).grown(EXTENT);

        // First find what ends the run, and when: nothing that lies beyond it is reached.
        let mut end = self
            .first_machine_hit(&area)
            .map(|when| (when, Effect::Kill));
        let mut has_pickups = false;
        self.meter()
            .each_near(&level.triggers, &area, |_, trigger| {
                if !matches!(trigger.effect, Effect::Kill | Effect::Goal) {
                    has_pickups = true;
                } else if let Some(when) = self
                    .touch_time(trigger)
                    .filter(|&when| end.is_none_or(|(earliest, _)| when < earliest))
                {
                    end = Some((when, trigger.effect));
                }
            });
        let until = end.map_or(f64::INFINITY, |(when, _)| when);
        self.take_pen(&area, until);
        if has_pickups {
            self.pick_up(&area, until);
        }
        match end {
            Some((_, Effect::Goal)) => {
                *self.life = Life::Finished;
                self.events.add(Event::Goal);
            }
            Some(_) => self.die(),
            None if self.body.feet().y < KILL_HEIGHT => self.die(),
            None => {}
        }
    }

    /// Takes the stars, and the last checkpoint, that were touched no later than `until`.
    fn pick_up(&mut self, area: &Bounds, until: f64) {
        let level = self.rules.level;
        let mut last_checkpoint = LastTouch::new(*self.checkpoint);
        level.triggers.each_near(area, |_, trigger| {
            let when = || self.touch_time(trigger).filter(|&when| when <= until);
            match trigger.effect {
                Effect::Star(index) if !self.stars.contains(index.into()) && when().is_some() => {
                    self.stars.add(index.into());
                    self.events.add(Event::Star);
                }
                Effect::Checkpoint(index) => {
                    if let Some(when) = when() {
                        last_checkpoint.add(index, when);
                    }
                }
                _ => {}
            }
        });
        let Some(index) = last_checkpoint.index() else {
            return;
        };
        let home = Home {
            feet: level.checkpoints[usize::from(index)],
            pen: *self.pen,
        };
        let is_same_jump = || {
            self.rules
                .jump_of(home.pen)
                .moves_like(self.rules.jump_of(self.home.pen))
        };
        if *self.checkpoint != Some(index) || (home.pen != self.home.pen && !is_same_jump()) {
            *self.checkpoint = Some(index);
            *self.home = home;
            self.events.add(Event::Checkpoint);
        }
    }

    /// The body's radii as hazards meet it, or `None` if an assist makes it safe from them.
    fn hurt_radii(&self) -> Option<Vector> {
        (!self.rules.assists.is_safe_from_hazards).then(|| self.rules.hurt_radii())
    }

    fn touch_time(&self, trigger: &Trigger) -> Option<f64> {
        let touches = |sensor: &Sensor| match (trigger.effect, trigger.triangle) {
            (_, Some(index)) => {
                sensor.touches_polygon(&self.rules.level.hazards[usize::from(index)])
            }
            (Effect::Star(_), _) => sensor.touches_disc(trigger.bounds.centre(), STAR_RADIUS),
            _ => sensor.touches_box(&trigger.bounds),
        };
        let radii = if trigger.effect == Effect::Kill {
            self.hurt_radii()?
        } else {
            RADII
        };
        self.first_touch(radii, touches)
    }

    /// When an ellipse of those `radii` that follows the body's path first `touches` something.
    /// The time is counted in legs of the path: 1.5 is halfway along the second leg.
    pub fn first_touch(
        &self,
        radii: Vector,
        touches: impl Fn(&Sensor) -> Option<f64>,
    ) -> Option<f64> {
        let path = self.body.path();
        self.meter().charge(WAYPOINT_WORK * path.len() as u32);
        // A body that has not moved has one leg, of no length.
        let last = path.len() - 1;
        (0..last.max(1)).find_map(|leg| {
            let from = path[leg].feet;
            let to = path[(leg + 1).min(last)].feet;
            let sensor = Sensor {
                centre: centre_of(from),
                motion: to - from,
                radii,
            };
            touches(&sensor).map(|share| leg as f64 + share)
        })
    }

    /// When a pendulum's tip or an eraser first hits the body, in legs of its path. For this test
    /// the body is taken to go straight from where the tick began to where it ended.
    fn first_machine_hit(&self, area: &Bounds) -> Option<f64> {
        let level = self.rules.level;
        let meter = self.meter();
        let step = Step {
            clock: self.clock,
            chase: *self.chase,
            from: self.player.feet,
            to: self.body.feet(),
        };
        let mut first: Option<f64> = None;
        let mut test = |moves: bool, work: u32, strikes: &dyn Fn(Vector) -> Option<f64>| {
            if moves {
                meter.note_clock();
            }
            meter.charge(work);
            let is_there = !moves || self.rules.active_machines == ActiveMachines::All;
            if is_there && let Some(share) = self.hurt_radii().and_then(strikes) {
                first = Some(first.map_or(share, |first| first.min(share)));
            }
        };
        meter.each_near(&level.pendulums, area, |_, pendulum| {
            test(true, PENDULUM_WORK, &|radii| pendulum.strikes(step, radii))
        });
        meter.each_near(&level.erasers, area, |_, eraser| {
            test(eraser.track.moves(), ERASER_WORK, &|radii| {
                eraser.strikes(step, radii)
            });
        });
        first.map(|share| share * (self.body.path().len() - 1) as f64)
    }
}
