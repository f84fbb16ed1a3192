//! One attempt at a level, from its start to the goal or a restart: the inputs, the race against a
//! ghost, and the record that it may set.

use crate::game::listing::Listing;
use crate::game::results::Results;
use crate::profile::Profile;
use crate::save::Store;
use crate::save::progress::{Mark, Record, Run, key_for};
use crate::save::settings::Settings;
use crate::sim::{Event, Inputs, Simulation, State};
use crate::tick::TICK_RATE;
use crate::ui::ghost::ReplayGhost;
use crate::ui::playfield::Playfield;

/// A split stays up for this many ticks.
const SPLIT_TICKS: u32 = 4 * TICK_RATE;

#[derive(Default)]
pub struct Attempt {
    pub ghost: Option<ReplayGhost>,
    pub inputs: Inputs,
    deaths: u32,
    /// Why it keeps neither its time nor its stars.
    disqualified: Option<&'static str>,
    is_assisted: bool,
    /// How many ticks behind the ghost it was at the last checkpoint, and the tick when it got
    /// there.
    split: Option<(i64, u32)>,
    checkpoints_seen: Vec<u16>,
}

impl Attempt {
    /// Brings in a ghost, as far along as this attempt is.
    pub fn load_ghost(&mut self, inputs: Option<Inputs>, rules: &Simulation) {
        self.ghost = inputs.and_then(|inputs| {
            let mut ghost = ReplayGhost::new(rules, &inputs)?;
            for _ in 0..self.inputs.ticks().min(inputs.ticks()) {
                ghost.tick(rules);
            }
            Some(ghost)
        });
    }

    pub fn disqualify(&mut self, why: &'static str) {
        self.disqualified.get_or_insert(why);
    }

    /// Records the tick that `field` has just played, and moves the ghost on by one.
    pub fn record_tick(&mut self, field: &Playfield, own_profile: &Profile, settings: &Settings) {
        let frame = field.rewind.now();
        if let Some(ghost) = &mut self.ghost {
            ghost.tick(&Simulation::new(field.level(), own_profile));
        }
        if frame.state.is_finished() && !frame.events.contains(Event::Goal) {
            return;
        }
        self.inputs.hold(frame.buttons, 1);
        self.deaths += u32::from(frame.events.contains(Event::Die));
        self.is_assisted |= settings.is_assisted();
        if !field.profile.moves_like(own_profile) {
            self.disqualify("with another jump, so no record");
        }

        let new_checkpoint = frame
            .state
            .core
            .checkpoint
            .filter(|index| !self.checkpoints_seen.contains(index));
        self.checkpoints_seen.extend(new_checkpoint);
        if new_checkpoint.is_some() || frame.state.is_finished() {
            let behind = self
                .ghost
                .as_ref()
                .and_then(|ghost| ghost.ticks_behind(&frame.state));
            self.split = behind.map(|behind| (behind, frame.state.ticks()));
        }
    }

    /// Whether its inputs give the same run when they are played by the level's own rules.
    pub fn can_be_raced(&self) -> bool {
        self.why_untimed().is_none()
    }

    pub fn keeps_stars(&self) -> bool {
        self.disqualified.is_none()
    }

    /// Why its time is set aside, if it is.
    pub fn why_untimed(&self) -> Option<&'static str> {
        self.disqualified
            .or(self.is_assisted.then_some("untimed, with assists"))
    }

    /// How many ticks behind the ghost it is, for a few seconds after a checkpoint or the goal.
    pub fn split(&self, state: &State) -> Option<i64> {
        self.split
            .filter(|(_, when)| state.ticks() < when + SPLIT_TICKS)
            .map(|(behind, _)| behind)
    }

    /// Saves the result. Any finish unlocks the next level. An assisted run also saves its stars,
    /// and an unassisted one its stars and its time. A disqualified run saves neither.
    pub fn finish(
        &self,
        listing: Option<&Listing>,
        field: &Playfield,
        store: &mut Store,
    ) -> Results {
        let state = field.state();
        let stars = field.level().stars.len();
        let results = Results {
            deaths: self.deaths,
            marks: Mark::earned(self.deaths, state, stars),
            best_before: listing.and_then(|listing| listing.best_ticks(store)),
            unrecorded: listing.map_or(Some("a try-out, so no record"), |_| self.why_untimed()),
        };
        let Some(listing) = listing else {
            return results;
        };
        let mut record = Record::default();
        let taken = state.stars.iter().map(|star| star as u16).collect();
        if self.keeps_stars() && self.is_assisted {
            record
                .assisted_stars
                .insert(key_for(&listing.version), taken);
        } else if self.keeps_stars() {
            let run = Run {
                ticks: state.ticks(),
                stars: taken,
                // A proof earns no marks: a death restarts it, so "no deaths" would be free.
                marks: if listing.is_proof() {
                    Default::default()
                } else {
                    results.marks.clone()
                },
                inputs: self.inputs.to_string(),
            };
            record.best.insert(key_for(&listing.version), run);
        }
        store
            .progress
            .change(|progress| progress.add(&listing.id, &record));
        results
    }
}
