//! What the body touched on its way through a tick. All of it is swept, so speed skips nothing.

use super::Event;
use super::state::{Home, Life};
use super::tick::Tick;
use crate::collision::{EXTENT, RADII, Sensor, centre_of};
use crate::geometry::{Bounds, Vector};
use crate::level::machines::Step;
use crate::level::solids::Clockwork;
use crate::level::triggers::{Effect, STAR_RADIUS, Trigger};

/// A body whose feet are below this has fallen out of the map.
const ABYSS: f64 = -1.0;

/// When a thing was touched, and which it is.
type Touch = (f64, u16);

/// The `last` touch, or that of `index` if it is later. Of two at once, the one `held` stays.
pub fn later(
    last: Option<Touch>,
    when: Option<f64>,
    index: u16,
    held: Option<u16>,
) -> Option<Touch> {
    let is_later = |&when: &f64| {
        last.is_none_or(|last| when > last.0 || (when == last.0 && held == Some(index)))
    };
    when.filter(is_later).map(|when| (when, index)).or(last)
}

impl Tick<'_> {
    pub fn touch_things(&mut self) {
        let level = self.rules.level;
        let area =
            Bounds::of(self.body.path().iter().map(|corner| centre_of(corner.feet))).grown(EXTENT);

        // First find what ends the run, and when: nothing that lies beyond it is reached.
        let mut end = self.machine_strike(&area).map(|when| (when, Effect::Kill));
        let mut has_pickups = false;
        self.meter()
            .each_near(&level.triggers, &area, |_, trigger| {
                if !matches!(trigger.effect, Effect::Kill | Effect::Goal) {
                    has_pickups = true;
                } else if let Some(when) = self
                    .reaches(trigger)
                    .filter(|&when| end.is_none_or(|end| when < end.0))
                {
                    end = Some((when, trigger.effect));
                }
            });
        let until = end.map_or(f64::INFINITY, |end| end.0);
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
            None if self.body.feet().y < ABYSS => self.die(),
            None => {}
        }
    }

    fn pick_up(&mut self, area: &Bounds, until: f64) {
        let level = self.rules.level;
        let mut last_flag = None;
        level.triggers.each_near(area, |_, trigger| {
            let when = || self.reaches(trigger).filter(|&when| when <= until);
            match trigger.effect {
                Effect::Star(index) if !self.stars.contains(index.into()) && when().is_some() => {
                    self.stars.add(index.into());
                    self.events.add(Event::Star);
                }
                Effect::Checkpoint(index) => {
                    last_flag = later(last_flag, when(), index, *self.checkpoint)
                }
                _ => {}
            }
        });
        let Some((_, index)) = last_flag else { return };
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

    fn hurt_radii(&self) -> Option<Vector> {
        (!self.rules.assists.is_safe_from_hazards).then(|| self.rules.hurt_radii())
    }

    fn reaches(&self, trigger: &Trigger) -> Option<f64> {
        let touches = |sensor: &Sensor| match (trigger.effect, trigger.triangle) {
            (_, Some(index)) => {
                sensor.touches_polygon(&self.rules.level.hazards[usize::from(index)])
            }
            (Effect::Star(_), _) => sensor.touches_disc(trigger.bounds.centre(), STAR_RADIUS),
            _ => sensor.touches_box(&trigger.bounds),
        };
        self.first_touch(touches, trigger.effect == Effect::Kill)
    }

    /// When the body first `touches` something, counted in legs of its path.
    pub fn first_touch(
        &self,
        touches: impl Fn(&Sensor) -> Option<f64>,
        is_hazard: bool,
    ) -> Option<f64> {
        let radii = if is_hazard { self.hurt_radii()? } else { RADII };
        let path = self.body.path();
        self.meter().charge(4 * path.len() as u32);
        (0..path.len().max(2) - 1).find_map(|leg| {
            let (from, to) = (path[leg].feet, path[(leg + 1).min(path.len() - 1)].feet);
            Some(
                leg as f64
                    + touches(&Sensor {
                        centre: centre_of(from),
                        motion: to - from,
                        radii,
                    })?,
            )
        })
    }

    /// The same for the pendulums' tips and the erasers.
    fn machine_strike(&self, area: &Bounds) -> Option<f64> {
        let (level, meter) = (self.rules.level, self.meter());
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
            let is_there = !moves || self.rules.clockwork == Clockwork::All;
            let share = self.hurt_radii().filter(|_| is_there).and_then(strikes);
            first = first.into_iter().chain(share).reduce(f64::min);
        };
        meter.each_near(&level.pendulums, area, |_, pendulum| {
            test(true, 6, &|radii| pendulum.strikes(step, radii))
        });
        meter.each_near(&level.erasers, area, |_, eraser| {
            test(eraser.track.pace > 0.0, 3, &|radii| {
                eraser.strikes(step, radii)
            });
        });
        first.map(|share| share * (self.body.path().len() - 1) as f64)
    }
}
