//! Playing a level.

mod attempt;
mod author_tools;
mod drawing;

use std::sync::Arc;

use attempt::Attempt;
use author_tools::{AuthorTools, Reloaded};

use super::contents::Contents;
use super::ending::Ending;
use super::listing::{LISTINGS, Listing};
use super::options::Options;
use super::overlays::{Choice, Choices, Results};
use crate::geometry::Point;
use crate::host::Key;
use crate::host::sound::Cue;
use crate::import::stage::{Stage, StageFile};
use crate::level::campaign::CAMPAIGN;
use crate::profile::Profile;
use crate::save::Store;
use crate::save::bindings::Control;
use crate::save::settings::GhostChoice;
use crate::sim::{Buttons, Event, Inputs};
use crate::ui::paint::Painter;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Destination, Go, LevelToEdit, Screen, Trail};

/// The hero celebrates for this many seconds before the results come up.
const CHEER_SECONDS: f64 = 0.9;

enum Origin {
    Campaign(usize),
    File(StageFile),
    /// A try-out from the editor, which gets the run's trail.
    Editor(Trail),
    /// A try-out from the lab.
    Lab,
}

enum Mode {
    Playing,
    Paused(Choices),
    /// Paused with no card in the way, as an author is in their text editor and wants to see.
    Unfocused,
    /// Since this time.
    Finished(f64, Results, Choices),
}

pub struct Play {
    origin: Origin,
    field: Playfield,
    /// The level's own jump, which Tab comes back round to.
    own_profile: Profile,
    /// The preset that Options asked for when this was last looked at.
    preset_option: Option<String>,
    /// Where the feet start, if not at the level's start.
    at: Option<Point>,
    /// What records are kept under, if any are.
    listing: Option<Listing>,
    attempt: Attempt,
    author: AuthorTools,
    /// Inputs that play in place of the player's: over and over, but in a try-out only to lead in.
    replay: Option<Vec<Buttons>>,
    mode: Mode,
}

impl Play {
    fn new(
        origin: Origin,
        field: Playfield,
        at: Option<Point>,
        listing: Option<Listing>,
        store: &Store,
    ) -> Self {
        let mut play = Self {
            author: AuthorTools::new(if let Origin::File(file) = &origin {
                Some(file)
            } else {
                None
            }),
            origin,
            own_profile: field.profile.clone(),
            preset_option: None,
            field,
            at,
            listing,
            attempt: Attempt::default(),
            replay: None,
            mode: Mode::Playing,
        };
        play.follow_options(store);
        play.restart(store);
        play
    }

    pub fn campaign(index: usize, store: &Store) -> Self {
        let level = CAMPAIGN[index].level();
        let profile = level.profile().unwrap_or_default();
        let field = Playfield::new(level, profile, Some(CAMPAIGN[index].chapter));
        Self::new(Origin::Campaign(index), field, None, Some(LISTINGS[index].clone()), store)
    }

    pub fn file(file: StageFile, stage: Stage, at: Option<Point>, store: &Store) -> Self {
        Self::new(
            Origin::File(file),
            Playfield::new(stage.level, stage.profile, None),
            at,
            None,
            store,
        )
    }

    /// One of the levels in the player's own folder, which has records as the campaign does.
    pub fn own(file: StageFile, stage: Stage, store: &Store) -> Self {
        let listing = Listing::of_file(&file.path, &stage.level, &stage.profile);
        Self::new(
            Origin::File(file),
            Playfield::new(stage.level, stage.profile, None),
            None,
            Some(listing),
            store,
        )
    }

    pub fn try_out(
        field: Playfield,
        at: Option<Point>,
        trail: Option<Trail>,
        store: &Store,
    ) -> Self {
        Self::new(trail.map_or(Origin::Lab, Origin::Editor), field, at, None, store)
    }

    pub fn replaying(self, inputs: Option<Inputs>) -> Self {
        Self { replay: inputs.map(|inputs| inputs.iter().collect()), ..self }
    }

    fn follow_options(&mut self, store: &Store) {
        self.field.hazards_kill = store.settings.hazards_kill;
        // A jump that was named for this very run comes before the one in Options.
        let is_named = matches!(
            &self.origin,
            Origin::Lab | Origin::Editor(_) | Origin::File(StageFile { jump: Some(_), .. })
        );
        if !is_named && self.preset_option != store.settings.jump {
            self.preset_option.clone_from(&store.settings.jump);
            self.field.profile = self
                .preset_option
                .as_deref()
                .and_then(Profile::preset)
                .unwrap_or(self.own_profile.clone());
            self.author.forget();
        }
    }

    fn restart(&mut self, store: &Store) {
        let rules = self.field.rules();
        let state = self
            .at
            .and_then(|feet| rules.start_at(feet.into()).ok())
            .unwrap_or_else(|| rules.start());
        self.field.resume(state);
        (self.attempt, self.mode) = (Attempt::default(), Mode::Playing);
        self.load_ghost(store);
        self.author.rewind_ghost();
        if let Origin::Editor(trail) = &self.origin {
            trail.borrow_mut().clear();
        }
    }

    fn load_ghost(&mut self, store: &Store) {
        let level = self.field.level();
        self.attempt.load_ghost(self.listing.as_ref(), level, &self.own_profile, store);
    }

    fn next_jump(&mut self, cx: &mut Context) {
        let mut jumps = Profile::presets().to_vec();
        if !jumps.contains(&self.own_profile) {
            jumps.insert(0, self.own_profile.clone());
        }
        let next =
            jumps.iter().position(|jump| *jump == self.field.profile).map_or(0, |index| index + 1)
                % jumps.len();
        self.field.profile = jumps.swap_remove(next);
        self.author.forget();
        let whose = if self.field.profile == self.own_profile { ", this level's own" } else { "" };
        cx.toast(format!("Jump: {}{whose}", self.field.profile.name));
    }

    fn reload(&mut self, Reloaded { level_page, profile }: Reloaded, cx: &mut Context) {
        let is_same = level_page.level.blueprint == self.field.level().blueprint
            && profile == self.own_profile;
        if is_same {
            return;
        }
        if self.field.profile == self.own_profile {
            self.field.profile = profile.clone();
        }
        let old = std::mem::replace(&mut self.field.level_page, level_page);
        self.field.resume(self.field.rules().adopt(self.field.state(), &old.level));
        if let (Origin::File(file), Some(listing)) = (&self.origin, &mut self.listing) {
            *listing = Listing::of_file(&file.path, self.field.level(), &profile);
        }
        self.own_profile = profile;
        self.attempt.disqualify("the level changed, so no record");
        self.attempt.ghost = None;
        self.author.forget();
        if matches!(self.mode, Mode::Finished(..)) {
            self.restart(&cx.store);
        }
        cx.sound.effect("respawn");
    }

    fn play(&mut self, cx: &mut Context) {
        let speed = f64::from(cx.store.settings.game_speed) / 100.0;
        for _ in 0..self.field.pacer.advance(cx.seconds * speed) {
            self.author.tick(&self.field);
            if matches!(self.mode, Mode::Unfocused)
                || (self.is_waiting() && cx.input.latch.is_idle())
            {
                self.field.idle();
                continue;
            }
            let tick = self.field.state().ticks() as usize;
            if matches!(self.origin, Origin::Editor(_)) {
                self.replay
                    .take_if(|inputs| tick >= inputs.len())
                    .inspect(|_| cx.toast("Over to you"));
            }
            let replayed = self.replay.as_ref().map(|inputs| inputs.get(tick).copied());
            if replayed == Some(None) || (replayed.is_some() && self.field.state().is_finished()) {
                return self.restart(&cx.store);
            }
            let buttons = replayed.flatten().unwrap_or(cx.input.latch.take());
            let events = self.field.tick(buttons);
            self.field.sound(&cx.sound);
            self.attempt.note(&self.field, &self.own_profile, &cx.store.settings);
            if let Origin::Editor(trail) = &self.origin {
                trail.borrow_mut().push(self.field.state().feet());
            }
            if events.contains(Event::Goal) && self.replay.is_none() {
                let results =
                    self.attempt.finish(self.listing.as_ref(), self.field.state(), &mut cx.store);
                let list = match self.origin {
                    Origin::Campaign(_) => vec![Choice::Next, Choice::Restart, Choice::Contents],
                    _ => vec![Choice::Restart, Choice::Leave],
                };
                self.mode = Mode::Finished(cx.clock, results, Choices::for_results(list));
            }
        }
    }

    /// A timed run starts with the first press.
    fn is_waiting(&self) -> bool {
        self.listing.is_some()
            && self.field.state().ticks() == 0
            && self.field.state().is_grounded()
    }

    fn pause(&mut self) {
        let ghost = self.listing.as_ref().map(|_| Choice::Ghost);
        let contents = matches!(self.origin, Origin::Campaign(_)).then_some(Choice::Contents);
        let list = [
            Some(Choice::Resume),
            Some(Choice::Restart),
            ghost,
            Some(Choice::Options),
            contents,
            Some(Choice::Leave),
        ];
        self.mode = Mode::Paused(Choices::for_pause(list.into_iter().flatten().collect()));
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Go {
        if !matches!(self.mode, Mode::Unfocused) {
            cx.input.forget_jump();
        }
        match (choice, &self.origin) {
            (Choice::Resume, _) => self.mode = Mode::Playing,
            (Choice::Restart, _) => self.restart(&cx.store),
            (Choice::Ghost, _) => {
                cx.store.settings.change(|it| {
                    it.ghost = GhostChoice::ALL[(it.ghost as usize + 1) % GhostChoice::ALL.len()]
                });
                self.load_ghost(&cx.store);
            }
            (Choice::Options, _) => return Go::open(Options::default()),
            (Choice::Contents, _) => return Go::Home(Box::new(Contents::new(&cx.store))),
            (Choice::Next, Origin::Campaign(index)) if index + 1 < CAMPAIGN.len() => {
                return Go::replace(Self::campaign(index + 1, &cx.store));
            }
            (Choice::Next, _) => return Go::replace(Ending::default()),
            (Choice::Leave, _) => return Go::Back,
        }
        Go::Stay
    }

    fn open_editor(&self) -> Go {
        let level = match &self.origin {
            Origin::Editor(_) => return Go::Back,
            Origin::Lab => return Go::Stay,
            Origin::Campaign(index) => LevelToEdit::CopyOf(CAMPAIGN[*index].source()),
            Origin::File(file) => LevelToEdit::File(file.clone()),
        };
        Go::visit(Destination::Editor { level, centre: Some(self.field.state().feet()) })
    }

    fn open_lab(&self) -> Go {
        let mut field =
            Playfield::of(Arc::clone(&self.field.level_page), self.field.profile.clone());
        if !self.field.state().is_finished() {
            field.resume(self.field.state().clone());
        }
        let profile_file = match &self.origin {
            Origin::Lab => return Go::Back,
            Origin::File(file) if field.profile == self.own_profile => {
                file.profile_file(field.level())
            }
            _ => None,
        };
        Go::visit(Destination::Lab { field, profile_file })
    }
}

impl Screen for Play {
    fn enter(&mut self, cx: &mut Context) {
        cx.sound.cue(Cue::Chapter(self.field.level_page.page.chapter));
        self.follow_options(&cx.store);
        self.load_ghost(&cx.store);
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(reloaded) = self.author.update(&self.field, &cx.input) {
            self.reload(reloaded, cx);
        }
        self.field.shows_sweeps ^= cx.input.shortcut(Key::F3);
        let is_try_out = matches!(self.origin, Origin::Editor(_));
        let choice = match &mut self.mode {
            _ if cx.input.shortcut(Key::F2) => return self.open_editor(),
            _ if cx.input.shortcut(Key::F4) => return self.open_lab(),
            Mode::Paused(choices) => choices.update(cx, Choice::Resume),
            Mode::Finished(since, _, choices) if cx.clock > *since + CHEER_SECONDS => {
                choices.update(cx, Choice::Leave)
            }
            _ if cx.input.pressed(Control::Restart) => Some(Choice::Restart),
            _ if is_try_out && (cx.input.tapped(Key::Escape) || cx.input.shortcut(Key::Enter)) => {
                Some(Choice::Leave)
            }
            Mode::Playing => {
                if cx.input.pressed(Control::Pause) || cx.input.shortcut(Key::Escape) {
                    self.pause();
                } else if cx.input.has_lost_focus && self.listing.is_none() {
                    self.mode = Mode::Unfocused;
                } else if cx.input.has_lost_focus {
                    self.pause();
                } else if cx.input.pressed(Control::NextJump) {
                    self.next_jump(cx);
                }
                None
            }
            Mode::Unfocused => cx.input.any_pressed().then_some(Choice::Resume),
            Mode::Finished(..) => None,
        };
        let go = choice.map_or(Go::Stay, |choice| self.choose(choice, cx));
        if !matches!(self.mode, Mode::Paused(_)) {
            self.play(cx);
        }
        self.field.fill(cx.window);
        go
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        self.draw_page(painter, cx);
    }
}
