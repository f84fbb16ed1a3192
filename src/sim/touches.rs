//! What the body touched on its way through a tick. All of it is swept, so speed skips nothing.

use super::Event;
use super::state::Life;
use super::tick::Tick;
use crate::collision::{EXTENT, RADII, Sensor, centre_of};
use crate::geometry::{Bounds, Vector};
use crate::level::machines::Step;
use crate::level::solids::Clockwork;
use crate::level::triggers::{Effect, STAR_RADIUS, Trigger};

/// A body whose feet are below this has fallen out of the map.
const ABYSS: f64 = -1.0;

impl Tick<'_> {
    pub fn touch_things(&mut self) {
        let level = self.rules.level;
        let area = Bounds::of(self.body.path().iter().copied().map(centre_of)).grown(EXTENT);

        // First find what ends the run, and when: nothing that lies beyond it is reached.
        let mut end = self.pendulum_strike(&area).map(|when| (when, Effect::Kill));
        let mut has_pickups = false;
        self.meter().each_near(&level.triggers, &area, |_, trigger| {
            if !matches!(trigger.effect, Effect::Kill | Effect::Goal) {
                has_pickups = true;
            } else if let Some(when) =
                self.first_touch(trigger).filter(|&when| end.is_none_or(|end| when < end.0))
            {
                end = Some((when, trigger.effect));
            }
        });
        if has_pickups {
            self.pick_up(&area, end.map_or(f64::INFINITY, |end| end.0));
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
        let mut last_flag: Option<(f64, u16)> = None;
        level.triggers.each_near(area, |_, trigger| {
            let when = || self.first_touch(trigger).filter(|&when| when <= until);
            match trigger.effect {
                Effect::Star(index) if !self.stars.contains(index.into()) && when().is_some() => {
                    self.stars.add(index.into());
                    self.events.add(Event::Star);
                }
                Effect::Checkpoint(index) => {
                    // Between two flags that are touched at once, the one already held stays.
                    let is_later = |&when: &f64| {
                        last_flag.is_none_or(|last| {
                            when > last.0 || (when == last.0 && *self.checkpoint == Some(index))
                        })
                    };
                    last_flag = when().filter(is_later).map(|when| (when, index)).or(last_flag);
                }
                _ => {}
            }
        });
        if let Some((_, index)) = last_flag.filter(|(_, index)| *self.checkpoint != Some(*index)) {
            *self.checkpoint = Some(index);
            *self.home = level.checkpoints[usize::from(index)];
            self.events.add(Event::Checkpoint);
        }
    }

    fn hurt_radii(&self) -> Option<Vector> {
        self.rules.hazards_kill.then(|| self.rules.hurt_radii())
    }

    /// When the body first touches `trigger`, counted in legs of its path.
    fn first_touch(&self, trigger: &Trigger) -> Option<f64> {
        let radii = if trigger.effect == Effect::Kill { self.hurt_radii()? } else { RADII };
        let path = self.body.path();
        self.meter().charge(4 * path.len() as u32);
        (0..path.len().max(2) - 1).find_map(|leg| {
            let (from, to) = (path[leg], path[(leg + 1).min(path.len() - 1)]);
            let sensor = Sensor { centre: centre_of(from), motion: to - from, radii };
            let share = match trigger.effect {
                Effect::Star(_) => sensor.touches_disc(trigger.bounds.centre(), STAR_RADIUS),
                _ => sensor.touches_box(&trigger.bounds),
            };
            Some(leg as f64 + share?)
        })
    }

    /// The same for the pendulums' tips.
    fn pendulum_strike(&self, area: &Bounds) -> Option<f64> {
        let step = Step { clock: self.clock, from: self.player.feet, to: self.body.feet() };
        let mut first: Option<f64> = None;
        self.meter().each_near(&self.rules.level.pendulums, area, |_, pendulum| {
            self.meter().note_clock();
            self.meter().charge(6);
            let radii = self.hurt_radii().filter(|_| self.rules.clockwork == Clockwork::All);
            if let Some(share) = radii.and_then(|radii| pendulum.strikes(step, radii)) {
                first = Some(first.map_or(share, |first| first.min(share)));
            }
        });
        first.map(|share| share * (self.body.path().len() - 1) as f64)
    }
}
