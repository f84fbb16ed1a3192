//! What platforms do to the body: carry it, push it, lift it and crush it.

use super::class::Class;
use super::state::Phase;
use super::tick::Tick;
use crate::collision::{EPSILON, EXTENT, Footing, LEDGE_GRIP, Owner, Surface, centre_of};
use crate::geometry::{Bounds, Point, Vector, vector};

/// Platforms move in hops no longer than this, too short to get past the body's centre.
pub const LONGEST_HOP: f64 = 0.1;

pub struct Crushed;

impl Class<'_> {
    /// Notes how far round its trip a ridden platform is, and gives the feet's place on it.
    pub fn note_ride(&mut self, index: u16, clock: u32, feet: Point) -> Point {
        let platform = &self.rules.level.platforms[usize::from(index)];
        self.note(platform.track.stretch_at(clock));
        feet - platform.top_at(clock.into()).coords
    }
}

impl Tick<'_> {
    pub fn move_platforms(&mut self) -> Result<(), Crushed> {
        let (level, from) = (self.rules.level, f64::from(self.clock));
        let near =
            Bounds::around(centre_of(self.body.feet()), EXTENT).padded(level.fastest_pace + 0.25);
        let mut pace: f64 = 0.0;
        self.body.world.solids.each_platform(&near, |_, platform| {
            if platform.track.pace > pace
                && platform
                    .extent(platform.top_at(from))
                    .padded(platform.track.pace)
                    .overlaps(&near)
            {
                pace = platform.track.pace;
            }
        });
        if pace == 0.0 {
            self.body.world.solids.time = from + 1.0;
            return Ok(());
        }

        let ridden = match self.player.footing() {
            Some(Footing {
                owner: owner @ Owner::Platform(index),
                ..
            }) => Some((owner, index)),
            _ => None,
        };
        let height_before = self.body.feet().y;
        let hops = (pace / LONGEST_HOP) as u32 + 1;
        for hop in 1..=hops {
            let now = from + f64::from(hop) / f64::from(hops);
            let before = std::mem::replace(&mut self.body.world.solids.time, now);
            if let Some((owner, index)) = ridden {
                let platform = &level.platforms[usize::from(index)];
                self.carry(owner, platform.top_at(now) - platform.top_at(before));
            }
            if !self.body.squeeze_out() && !self.press_pad() {
                return Err(Crushed);
            }
        }
        self.carried_at = ridden.map(|(_, index)| self.platform_velocity(index));
        if self.player.footing().is_none() && self.body.feet().y > height_before {
            self.land_if_overtaken();
        }
        Ok(())
    }

    /// Over this tick.
    pub fn platform_velocity(&self, index: u16) -> Vector {
        let (platform, from) = (
            &self.rules.level.platforms[usize::from(index)],
            f64::from(self.clock),
        );
        (platform.top_at(from + 1.0) - platform.top_at(from)) / self.rules.dt
    }

    /// Moves the body with what it stands on, as far as everything else lets it.
    pub fn carry(&mut self, by: Owner, motion: Vector) {
        self.body.world.solids.except = Some(by);
        self.body.slide_vertically(motion.y.max(0.0));
        self.body.fly_across(motion.x);
        self.body.advance(vector(0.0, motion.y.min(0.0)));
        self.body.world.solids.except = None;
    }

    /// A platform that pushes a flying body up faster than it was going has been landed on.
    fn land_if_overtaken(&mut self) {
        if let Some(hit) = self.body.probe(vector(0.0, -0.001))
            && let (Surface::Ground, Owner::Platform(index)) = (hit.surface, hit.owner)
        {
            let platform = &self.rules.level.platforms[usize::from(index)];
            let from = f64::from(self.clock);
            if platform.top_at(from + 1.0).y - platform.top_at(from).y
                > self.player.velocity.y * self.rules.dt
            {
                self.land(Footing::level(hit.owner), 0.0);
            }
        }
    }

    /// Lands on a floor that has come up past the feet. Nothing else notices one, since one-way
    /// floors and lips push on nothing.
    pub fn meet_rising_floors(&mut self) {
        let level = self.rules.level;
        let feet = self.body.feet();
        let from = f64::from(self.clock);
        let floors_up_to = self.body.world.solids.floors_up_to;
        let mut highest: Option<(f64, Owner)> = None;
        let mut consider = |before: Point, now: Point, width: f64, owner: Owner| {
            if before.y <= floors_up_to
                && now.y > highest.map_or(feet.y + EPSILON, |(height, _)| height)
                && (feet.x - now.x).abs() <= width / 2.0 + LEDGE_GRIP
            {
                highest = Some((now.y, owner));
            }
        };
        self.body.world.solids.each_platform(
            &Bounds::between(feet, self.player.feet),
            |index, platform| {
                consider(
                    platform.top_at(from),
                    platform.top_at(from + 1.0),
                    platform.width,
                    Owner::Platform(index),
                );
            },
        );
        let only_pad = self.body.world.only_pad;
        for pad in self
            .body
            .world
            .pads
            .iter()
            .filter(|pad| only_pad.is_none_or(|it| it == pad.spring))
        {
            let spring = &level.springs[usize::from(pad.spring)];
            consider(
                spring.top(pad.offset_before),
                spring.top(pad.offset),
                spring.width,
                Owner::Spring(pad.spring),
            );
        }

        let Some((height, owner)) = highest else {
            return;
        };
        let lift = vector(0.0, height - feet.y);
        if self.body.probe(lift).is_none() {
            self.body.advance(lift);
            match self.player.phase {
                Phase::Grounded(_) => self.player.phase = Phase::Grounded(Footing::level(owner)),
                _ => self.land(Footing::level(owner), self.player.velocity.y.min(0.0)),
            }
        }
    }
}
