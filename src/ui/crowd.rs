//! The simulated players, replayed all at once as a crowd of ghosts.

use super::paint::Painter;
use crate::analysis::trace::replay;
use crate::collision::centre_of;
use crate::geometry::Point;
use crate::search::Skill;
use crate::search::playtest::{Attempt, Playtest};
use crate::sim::{Event, Simulation};
use crate::sketch::Canvas;
use crate::sketch::colour::{Colour, hex};
use crate::sketch::hero::{Costume, draw_hero};
use crate::sketch::pose::Figure;
use crate::tick::TICK_RATE;

/// So many of each skill are shown. More would only hide one another.
const GHOSTS_PER_SKILL: usize = 40;
/// The replay starts again after this many seconds, or a second after nine in ten have finished.
const LONGEST_SECONDS: u32 = 180;

pub const LEGEND: &str =
    "Simulated players: novices in violet, regulars in ochre, experts in green.";

pub struct Crowd {
    tracks: Vec<Track>,
    ticks: usize,
}

struct Track {
    colour: Colour,
    /// For each tick, where the feet are and whether it faces left, or `None` while it is dead.
    steps: Vec<Option<(Point, bool)>>,
    /// The tick and the place of each.
    deaths: Vec<(usize, Point)>,
}

impl Track {
    fn new(rules: &Simulation, attempt: &Attempt, colour: Colour) -> Self {
        let mut track = Self {
            colour,
            steps: Vec::new(),
            deaths: Vec::new(),
        };
        let inputs = attempt
            .inputs
            .iter()
            .take((LONGEST_SECONDS * TICK_RATE) as usize)
            .collect();
        replay(
            &rules.with_lazy_ropes(),
            rules.start(),
            &inputs,
            |state, events| {
                if events.contains(Event::Die) {
                    track
                        .deaths
                        .push((track.steps.len(), centre_of(state.feet())));
                }
                let step = (state.feet(), state.core.player.faces_left);
                track.steps.push((!state.is_dead()).then_some(step));
            },
        );
        track
    }

    fn at(&self, tick: usize) -> Option<(Point, bool)> {
        *self.steps.get(tick)?
    }
}

impl Crowd {
    pub fn new(rules: &Simulation, playtest: &Playtest) -> Self {
        let mut tracks = Vec::new();
        for (skill, colour) in Skill::ALL
            .into_iter()
            .zip([0xa45fe0, 0xc9a000, 0x2aa868].map(hex))
        {
            let attempts = playtest.attempts[skill as usize]
                .iter()
                .take(GHOSTS_PER_SKILL);
            tracks.extend(attempts.map(|attempt| Track::new(rules, attempt, colour)));
        }
        let mut lengths: Vec<_> = tracks.iter().map(|track| track.steps.len()).collect();
        lengths.sort_unstable();
        let most_are_done = lengths.get(lengths.len() * 9 / 10).copied().unwrap_or(0);
        Self {
            tracks,
            ticks: most_are_done + TICK_RATE as usize,
        }
    }

    /// How long the replay lasts.
    pub fn seconds(&self) -> f64 {
        self.ticks as f64 / f64::from(TICK_RATE)
    }

    fn tick_at(&self, seconds: f64) -> usize {
        (seconds * f64::from(TICK_RATE)) as usize % self.ticks
    }

    /// Where the middle of the crowd is, that many seconds into the replay.
    pub fn middle(&self, seconds: f64) -> Option<Point> {
        let tick = self.tick_at(seconds);
        let mut places: Vec<_> = self
            .tracks
            .iter()
            .filter_map(|track| track.at(tick).map(|(feet, _)| feet))
            .collect();
        places.sort_by(|a, b| a.x.total_cmp(&b.x));
        places.get(places.len() / 2).copied()
    }

    pub fn draw(&self, painter: &mut Painter, seconds: f64) {
        let tick = self.tick_at(seconds);
        let view = painter.view().padded(1.0);
        for track in &self.tracks {
            let so_far = track.deaths.iter().take_while(|(when, _)| *when <= tick);
            for (_, at) in so_far.filter(|(_, at)| view.contains(*at)) {
                painter.dot(*at, 0.25, track.colour.faded(0.35));
            }
        }
        for track in &self.tracks {
            if let Some((feet, faces_left)) =
                track.at(tick).filter(|(feet, _)| view.contains(*feet))
            {
                let costume = Costume::ghost(painter.inks(), track.colour);
                draw_hero(
                    painter,
                    &Figure::standing(feet, if faces_left { -1.0 } else { 1.0 }),
                    costume,
                );
            }
        }
    }
}
