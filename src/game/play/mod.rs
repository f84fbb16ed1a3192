//! The screen on which a level is played. `Play::update` handles one frame, and `Play::run_ticks`
//! the simulation ticks that fall in it.

mod attempt;
mod author_tools;
mod drawing;
mod help;
mod jumps;
mod leaving;
mod opening;
mod tries;
mod tries_replay;

use attempt::Attempt;
use author_tools::{AuthorTools, Reloaded};
use help::Help;
use tries::Tries;

use super::book_run::BookRun;
use super::cards::{Choice, Choices, PauseCard, TOOLS};
use super::listing::{Listing, Series};
use super::par;
use super::results::Results;
use crate::geometry::Point;
use crate::host::Key;
use crate::host::job::Job;
use crate::host::sound::Cue;
use crate::level::tiles::cell_at;
use crate::profile::Profile;
use crate::save::Store;
use crate::save::bindings::Control;
use crate::save::settings::GhostChoice;
use crate::save::user_files::LevelSource;
use crate::sim::state::Life;
use crate::sim::{Buttons, Event, Events, Inputs, Simulation, State};
use crate::stage::StageFile;
use crate::ui::demo::Demo;
use crate::ui::paint::Painter;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Go, Screen};

/// The hero celebrates for this many seconds before the results come up.
pub const CHEER_SECONDS: f64 = 1.3;
/// A proof (a short challenge room) restarts this many ticks after a death.
const RETRY_TICKS: u8 = 8;
const HELP_KEY: Key = Key::H;

enum Origin {
    /// The level at this index of a series on the contents page. Its records are saved.
    Listed(Series, usize),
    File(StageFile),
}

/// What the screen is doing. The simulation steps only in `Playing` and `Finished`.
enum Mode {
    Playing,
    Paused(PauseCard),
    /// The window has lost focus. Play is paused with no card over it, so that an author can watch
    /// the level reload while editing its file.
    Unfocused,
    Finished {
        /// The value of `Context::clock` when the goal was reached.
        since: f64,
        results: Results,
        choices: Choices,
    },
}

pub struct Play {
    origin: Origin,
    field: Playfield,
    /// The level's own jump, which Tab comes back round to.
    own_profile: Profile,
    /// The value of `Settings::jump` that was last applied, to notice when it changes.
    jump_option: Option<String>,
    /// Where the feet start, if not at the level's start.
    at: Option<Point>,
    /// The level's entry in the saved progress. A file opened directly has none, and saves nothing.
    listing: Option<Listing>,
    finding_par: Option<Job<()>>,
    attempt: Attempt,
    author: AuthorTools,
    tries: Tries,
    help: Help,
    /// Inputs that play in place of the player's, over and over.
    replay: Option<Vec<Buttons>>,
    /// A friend's run, which is raced in place of any other ghost.
    friends_run: Option<Inputs>,
    book_run: Option<BookRun>,
    /// Whether it was reached through the game's menus, rather than straight from the command line.
    /// Only then does it offer the contents page and the next level.
    has_contents: bool,
    /// How many attempts at a proof have ended in a death. Each death restarts the proof.
    proof_deaths: u32,
    /// The player chose "Back to the flag" on the pause card, so the next tick presses `BACK`.
    wants_checkpoint: bool,
    /// When the player was told what another jump would cost this run.
    jump_warning_at: Option<f64>,
    /// Of the title and of the clock.
    hud_opacity: [f64; 2],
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
            author: AuthorTools::new(None),
            has_contents: matches!(origin, Origin::Listed(..)),
            origin,
            own_profile: field.profile.clone(),
            jump_option: None,
            field,
            at,
            finding_par: Some(par::find(Vec::from_iter(listing.clone()), store)),
            listing,
            attempt: Attempt::default(),
            tries: Tries::default(),
            help: Help::default(),
            replay: None,
            friends_run: None,
            book_run: None,
            proof_deaths: 0,
            wants_checkpoint: false,
            jump_warning_at: None,
            hud_opacity: [1.0; 2],
            mode: Mode::Playing,
        };
        if let LevelSource::File(file) = play.home() {
            play.author = AuthorTools::new(Some(&file));
        }
        play.follow_options(store);
        play.restart(store);
        play.reset_help(store);
        play
    }

    /// Where its level comes from.
    fn home(&self) -> LevelSource {
        match &self.origin {
            Origin::Listed(series, index) => series[*index].home.clone(),
            Origin::File(file) => LevelSource::File(file.clone()),
        }
    }

    fn start(&self) -> State {
        let rules = self.field.rules();
        let at = self.at.and_then(|feet| rules.start_at(feet.into()).ok());
        at.unwrap_or_else(|| rules.start())
    }

    /// Rebuilds the help after the level or the jump has changed. The level's demos are shown only
    /// with its own jump, and only until it has been finished once.
    fn reset_help(&mut self, store: &Store) {
        let has_own_jump = self.field.profile == self.own_profile;
        let was_finished = self
            .listing
            .as_ref()
            .is_some_and(|listing| listing.is_finished(store));
        let lessons = if has_own_jump && !was_finished {
            Demo::all_in(&self.field.rules())
        } else {
            Vec::new()
        };
        let routes = self
            .listing
            .as_ref()
            .and_then(Listing::medal_routes)
            .filter(|_| has_own_jump);
        self.help = Help::new(lessons, routes.map(|routes| routes.steady.clone()));
    }

    fn restart(&mut self, store: &Store) {
        let state = self.start();
        self.tries.note_restart();
        if let Some(run) = &mut self.book_run {
            run.ticks += self.field.state().ticks();
        }
        self.field.resume(state);
        self.field.face_the_way_on();
        self.attempt = Attempt::default();
        self.mode = Mode::Playing;
        self.load_ghost(store);
        self.author.restart_replays();
    }

    fn load_ghost(&mut self, store: &Store) {
        let chosen = |listing: &Listing| match store.settings.ghost {
            GhostChoice::Off => None,
            GhostChoice::Best => Inputs::parse("", &listing.best(store)?.inputs).ok(),
            GhostChoice::Gold => Some(listing.medal_routes()?.gold.clone()),
            GhostChoice::Par => Some(listing.medal_routes()?.par.clone()),
        };
        let inputs = self
            .friends_run
            .clone()
            .or_else(|| chosen(self.listing.as_ref()?));
        self.attempt.load_ghost(
            inputs,
            &Simulation::new(self.field.level(), &self.own_profile),
        );
    }

    /// Swaps in the level and jump that have just been saved, and keeps the player where they are.
    fn reload(&mut self, reloaded: Reloaded, cx: &mut Context) {
        let Reloaded {
            level_page,
            profile,
        } = reloaded;
        let (new, old) = (&level_page.level, self.field.level());
        let is_same = new.blueprint == old.blueprint
            && profile == self.own_profile
            && new
                .pens
                .iter()
                .zip(old.pens.iter())
                .all(|(new, old)| new.profile == old.profile);
        if is_same {
            return;
        }
        if self.field.profile == self.own_profile {
            self.field.profile = profile.clone();
        }
        let old = std::mem::replace(&mut self.field.level_page, level_page);
        self.field
            .resume(self.field.rules().adopt(self.field.state(), &old.level));
        self.listing = self
            .listing
            .as_ref()
            .map(|listing| listing.updated(self.field.level(), &profile));
        self.finding_par = Some(par::find(Vec::from_iter(self.listing.clone()), &cx.store));
        self.own_profile = profile;
        self.attempt.disqualify("the level changed, so no record");
        self.attempt.ghost = None;
        self.author.cancel_search();
        self.tries = Tries::default();
        self.reset_help(&cx.store);
        if matches!(self.mode, Mode::Finished { .. }) {
            self.restart(&cx.store);
        }
        cx.sound.cue(Cue::Music(self.field.level_page.music()));
        cx.sound.effect("respawn");
    }

    /// Plays the ticks that are due in this frame.
    fn run_ticks(&mut self, cx: &mut Context) {
        // A slower game is no reason to wait longer for a respawn.
        let percent = if self.field.state().core.is_alive() {
            cx.store.settings.game_speed
        } else {
            100
        };
        let speed = f64::from(percent) / 100.0;
        for _ in 0..self.field.pacer.advance(cx.seconds * speed) {
            self.author.tick(&self.field);
            self.help.tick(&self.field);
            if matches!(self.mode, Mode::Unfocused)
                || (self.awaits_first_press() && cx.input.latch.is_idle())
            {
                self.field.idle();
                continue;
            }
            let tick = self.field.state().ticks() as usize;
            let replayed = self
                .replay
                .as_ref()
                .and_then(|inputs| inputs.get(tick).copied());
            if self.replay.is_some() && (replayed.is_none() || self.field.state().is_finished()) {
                return self.restart(&cx.store);
            }
            let back = if std::mem::take(&mut self.wants_checkpoint) {
                Buttons::BACK
            } else {
                Buttons::NONE
            };
            let held = cx.input.latch.take() | back;
            let events = self.field.tick(replayed.unwrap_or(held));
            self.field.give_feedback(cx);
            self.record_tick(events, &mut cx.store);
            if events.contains(Event::Goal) && self.replay.is_none() {
                self.finish(cx);
            } else if self.field.state().core.life == (Life::Dead { ticks: RETRY_TICKS })
                && self.listing.as_ref().is_some_and(Listing::is_proof)
            {
                self.proof_deaths += 1;
                return self.restart(&cx.store);
            }
        }
    }

    /// Tells everything that follows the run about the tick that has just been played.
    fn record_tick(&mut self, events: Events, store: &mut Store) {
        self.tries.record_tick(&self.field);
        self.save_secret_and_death(events, store);
        if events.contains(Event::Checkpoint) || events.contains(Event::Goal) {
            self.help.note_progress();
        } else if events.contains(Event::Die) && self.replay.is_none() {
            self.help
                .note_death(&self.tries.deaths, &self.field, self.start());
        }
        self.attempt
            .record_tick(&self.field, &self.own_profile, &store.settings);
        if let Some(run) = &mut self.book_run {
            run.disqualified = run.disqualified.or(self.attempt.why_untimed());
        }
    }

    /// These are saved at once, as they count even if the level is never finished.
    fn save_secret_and_death(&self, events: Events, store: &mut Store) {
        let Some(listing) = self.listing.as_ref().filter(|_| self.replay.is_none()) else {
            return;
        };
        if self.field.reveal.has_just_opened {
            store
                .progress
                .change(|progress| _ = progress.secrets.insert(listing.id.clone()));
        }
        if events.contains(Event::Die) && listing.entry().is_some() {
            let cell = cell_at(self.field.state().feet());
            store.progress.change(|progress| {
                progress
                    .deaths
                    .entry(listing.id.clone())
                    .or_default()
                    .add(cell)
            });
        }
    }

    fn finish(&mut self, cx: &mut Context) {
        let mut results = self
            .attempt
            .finish(self.listing.as_ref(), &self.field, &mut cx.store);
        if self.proof_deaths > 0 {
            results.deaths = std::mem::take(&mut self.proof_deaths);
            results.marks = Default::default();
        }
        if let Some(run) = &mut self.book_run {
            run.split(self.field.state().ticks(), &mut cx.store);
        }
        self.mode = Mode::Finished {
            since: cx.clock,
            results,
            choices: self.result_choices(&cx.store),
        };
    }

    /// Whether the simulation is held at tick 0, so that a timed run starts with the first press.
    fn awaits_first_press(&self) -> bool {
        (self.listing.is_some() || self.friends_run.is_some())
            && self.replay.is_none()
            && self.field.state().ticks() == 0
            && self.field.state().is_grounded()
    }
}

impl Screen for Play {
    fn enter(&mut self, cx: &mut Context) {
        cx.sound.cue(Cue::Music(self.field.level_page.music()));
        self.follow_options(&cx.store);
        self.load_ghost(&cx.store);
        if let Some(listing) = self.listing.as_ref().filter(|_| self.has_contents) {
            cx.store
                .progress
                .change(|progress| progress.place = Some(listing.id.clone()));
        }
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(reloaded) = self.author.update(&self.field, cx.seconds) {
            self.reload(reloaded, cx);
        }
        if Job::take_if_done(&mut self.finding_par).is_some() && self.attempt.ghost.is_none() {
            self.load_ghost(&cx.store);
        }
        if self.help.poll() {
            self.help.make_offer(&self.field, self.start());
        }
        let tool = TOOLS.iter().find(|(_, key, _)| cx.input.shortcut(*key));
        let choice = match &mut self.mode {
            _ if tool.is_some() => tool.map(|(tool, ..)| Choice::Tool(*tool)),
            Mode::Paused(card) => card.update(cx),
            Mode::Finished { since, .. } if self.book_run.is_some() => {
                (cx.clock > *since + CHEER_SECONDS).then_some(Choice::Next)
            }
            Mode::Finished { since, choices, .. } if cx.clock > *since + CHEER_SECONDS => {
                choices.update(cx, Choice::Leave)
            }
            _ if cx.input.pressed(Control::Restart) => Some(Choice::Restart),
            Mode::Playing => {
                if cx.input.pressed(Control::Pause) || cx.input.shortcut(Key::Escape) {
                    self.pause();
                } else if cx.input.has_lost_focus && self.listing.is_none() {
                    self.mode = Mode::Unfocused;
                } else if cx.input.has_lost_focus {
                    self.pause();
                } else if cx.input.pressed(Control::NextJump) {
                    self.next_jump(cx);
                } else if cx.input.shortcut(HELP_KEY) {
                    self.help.toggle();
                }
                None
            }
            Mode::Unfocused => cx.input.any_pressed().then_some(Choice::Resume),
            Mode::Finished { .. } => None,
        };
        let go = choice.map_or(Go::Stay, |choice| self.choose(choice, cx));
        if !matches!(self.mode, Mode::Paused(_)) {
            self.run_ticks(cx);
        }
        self.field.fill(cx.window);
        self.fade_hud(cx);
        go
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        self.draw_page(painter, cx);
    }
}
