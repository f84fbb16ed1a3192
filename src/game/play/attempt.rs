//! One go at a level: its inputs, its race against a ghost, and the record that it may set.

use crate::game::listing::Listing;
use crate::game::overlays::Results;
use crate::level::Level;
use crate::profile::Profile;
use crate::save::Store;
use crate::save::progress::{Record, Run};
use crate::save::settings::{GhostChoice, Settings};
use crate::sim::{Event, Inputs, Simulation, State};
use crate::tick::TICK_RATE;
use crate::ui::ghost::ReplayGhost;
use crate::ui::playfield::Playfield;

/// A split stays up for this many ticks.
const SPLIT_TICKS: u32 = 4 * TICK_RATE;

#[derive(Default)]
pub struct Attempt {
    pub ghost: Option<ReplayGhost>,
    inputs: Inputs,
    deaths: u32,
    /// Why it can set no record.
    disqualified: Option<&'static str>,
    /// How far behind the ghost it last was, and on which tick.
    split: Option<(i64, u32)>,
    checkpoints_seen: Vec<u16>,
}

impl Attempt {
    /// Brings in the ghost that the settings ask for, as far along as this attempt is.
    pub fn load_ghost(
        &mut self,
        listing: Option<&Listing>,
        level: &Level,
        own_profile: &Profile,
        store: &Store,
    ) {
        let rules = Simulation::new(level, own_profile);
        let inputs = listing.and_then(|listing| match store.settings.ghost {
            GhostChoice::Off => None,
            GhostChoice::Best => {
                Inputs::parse("", &store.progress.best(&listing.id, &listing.version)?.inputs).ok()
            }
            GhostChoice::Par => listing.par.clone(),
        });
        self.ghost = inputs.and_then(|inputs| {
            let mut ghost = ReplayGhost::new(&rules, &inputs)?;
            (0..self.inputs.ticks().min(inputs.ticks())).for_each(|_| ghost.tick(&rules));
            Some(ghost)
        });
    }

    pub fn disqualify(&mut self, why: &'static str) {
        self.disqualified.get_or_insert(why);
    }

    /// Takes note of the tick that has just been played.
    pub fn note(&mut self, field: &Playfield, own_profile: &Profile, settings: &Settings) {
        let frame = field.rewind.now();
        if let Some(ghost) = &mut self.ghost {
            ghost.tick(&Simulation::new(field.level(), own_profile));
        }
        if frame.state.is_finished() && !frame.events.contains(Event::Goal) {
            return;
        }
        self.inputs.hold(frame.buttons, 1);
        self.deaths += u32::from(frame.events.contains(Event::Die));
        if settings.is_assisted() {
            self.disqualify("with assists, so no record");
        } else if !field.profile.moves_like(own_profile) {
            self.disqualify("with another jump, so no record");
        }

        let new_checkpoint =
            frame.state.core.checkpoint.filter(|index| !self.checkpoints_seen.contains(index));
        self.checkpoints_seen.extend(new_checkpoint);
        if new_checkpoint.is_some() || frame.state.is_finished() {
            let lead = self.ghost.as_ref().and_then(|ghost| ghost.ticks_behind(&frame.state));
            self.split = lead.map(|lead| (lead, frame.state.ticks()));
        }
    }

    pub fn split(&self, state: &State) -> Option<i64> {
        self.split.filter(|(_, when)| state.ticks() < when + SPLIT_TICKS).map(|(lead, _)| lead)
    }

    /// Any finish opens the next level. Only one that is not disqualified keeps its stars and its time.
    pub fn finish(&self, listing: Option<&Listing>, state: &State, store: &mut Store) -> Results {
        let Some(listing) = listing else {
            return Results {
                deaths: self.deaths,
                par: None,
                best_before: None,
                unrecorded: Some("a try-out, so no record"),
            };
        };
        let best_before = listing.best_ticks(store);
        let mut record = Record::default();
        if self.disqualified.is_none() {
            let taken = (0..listing.stars).filter(|&star| state.stars.contains(star));
            let stars = taken.map(|star| star as u16).collect();
            let run = Run { ticks: state.ticks(), stars, inputs: self.inputs.to_string() };
            record.best.insert(listing.version.clone(), run);
        }
        store.progress.change(|progress| progress.add(&listing.id, &record));
        Results {
            deaths: self.deaths,
            par: listing.par.as_ref().map(Inputs::ticks),
            best_before,
            unrecorded: self.disqualified,
        }
    }
}
