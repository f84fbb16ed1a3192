//! Playing a level.

mod attempt;
mod author_tools;
mod drawing;
mod help;
mod jumps;
mod leaving;
mod opening;
mod tries;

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
use crate::save::shelf::LevelHome;
use crate::sim::state::Life;
use crate::sim::{Buttons, Event, Events, Inputs, Simulation, State};
use crate::stage::StageFile;
use crate::ui::demo::Demo;
use crate::ui::paint::Painter;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Go, Screen};

/// The hero celebrates for this many seconds before the results come up.
pub const CHEER_SECONDS: f64 = 1.3;
/// A proof starts again this many ticks after a death.
const RETRY_TICKS: u8 = 8;
const HELP_KEY: Key = Key::H;

enum Origin {
    /// One of a series on the contents page, which keeps records.
    Listed(Series, usize),
    File(StageFile),
}

enum Mode {
    Playing,
    Paused(PauseCard),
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
    /// The jump that Options asked for when this was last looked at.
    jump_option: Option<String>,
    /// Where the feet start, if not at the level's start.
    at: Option<Point>,
    /// What records are kept under, if any are.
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
    /// Whether the title page lies under it.
    has_contents: bool,
    /// The goes at a proof that have ended in a death.
    failures: u32,
    /// The pause card has asked for the last checkpoint.
    goes_back: bool,
    /// When the player was told what another jump would cost this run.
    warned_at: Option<f64>,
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
            failures: 0,
            goes_back: false,
            warned_at: None,
            hud_opacity: [1.0; 2],
            mode: Mode::Playing,
        };
        if let LevelHome::File(file) = play.home() {
            play.author = AuthorTools::new(Some(&file));
        }
        play.follow_options(store);
        play.restart(store);
        play.reset_help(store);
        play
    }

    /// Where its level comes from.
    fn home(&self) -> LevelHome {
        match &self.origin {
            Origin::Listed(series, index) => series[*index].home.clone(),
            Origin::File(file) => LevelHome::File(file.clone()),
        }
    }

    fn start(&self) -> State {
        let rules = self.field.rules();
        let at = self.at.and_then(|feet| rules.start_at(feet.into()).ok());
        at.unwrap_or_else(|| rules.start())
    }

    /// For a level or a jump that is new.
    fn reset_help(&mut self, store: &Store) {
        let has_own_jump = self.field.profile == self.own_profile;
        let is_known = self
            .listing
            .as_ref()
            .is_some_and(|listing| listing.is_finished(store));
        let lessons = if has_own_jump && !is_known {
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
        self.author.rewind_ghost();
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

    fn reload(
        &mut self,
        Reloaded {
            level_page,
            profile,
        }: Reloaded,
        cx: &mut Context,
    ) {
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
            .map(|ghost| ghost.updated(self.field.level(), &profile));
        self.finding_par = Some(par::find(Vec::from_iter(self.listing.clone()), &cx.store));
        self.own_profile = profile;
        self.attempt.disqualify("the level changed, so no record");
        self.attempt.ghost = None;
        self.author.forget();
        self.tries = Tries::default();
        self.reset_help(&cx.store);
        if matches!(self.mode, Mode::Finished(..)) {
            self.restart(&cx.store);
        }
        cx.sound.cue(Cue::Music(self.field.level_page.music()));
        cx.sound.effect("respawn");
    }

    fn play(&mut self, cx: &mut Context) {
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
                || (self.is_waiting() && cx.input.latch.is_idle())
            {
                self.field.idle();
                continue;
            }
            let tick = self.field.state().ticks() as usize;
            let replayed = self.replay.as_ref().map(|inputs| inputs.get(tick).copied());
            if replayed == Some(None) || (replayed.is_some() && self.field.state().is_finished()) {
                return self.restart(&cx.store);
            }
            let back = if std::mem::take(&mut self.goes_back) {
                Buttons::BACK
            } else {
                Buttons::NONE
            };
            let buttons = replayed.flatten().unwrap_or(cx.input.latch.take() | back);
            let events = self.field.tick(buttons);
            self.field.give_feedback(cx);
            self.tries.note(&self.field);
            self.remember(events, &mut cx.store);
            if events.contains(Event::Checkpoint) || events.contains(Event::Goal) {
                self.help.note_progress();
            } else if events.contains(Event::Die) && self.replay.is_none() {
                self.help
                    .note_death(&self.tries.deaths, &self.field, self.start());
            }
            self.attempt
                .note(&self.field, &self.own_profile, &cx.store.settings);
            if let Some(run) = &mut self.book_run {
                run.disqualified = run.disqualified.or(self.attempt.untimed());
            }
            if events.contains(Event::Goal) && self.replay.is_none() {
                self.finish(cx);
            } else if self.field.state().core.life == (Life::Dead { ticks: RETRY_TICKS })
                && self.listing.as_ref().is_some_and(Listing::is_proof)
            {
                self.failures += 1;
                return self.restart(&cx.store);
            }
        }
    }

    /// Keeps what counts whether or not the level is finished: a secret, and a death for the last page.
    fn remember(&self, events: Events, store: &mut Store) {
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
        if self.failures > 0 {
            results.deaths = std::mem::take(&mut self.failures);
            results.marks = Default::default();
        }
        if let Some(run) = &mut self.book_run {
            run.split(self.field.state().ticks(), &mut cx.store);
        }
        self.mode = Mode::Finished(cx.clock, results, self.result_choices(&cx.store));
    }

    /// A timed run starts with the first press.
    fn is_waiting(&self) -> bool {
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
            Mode::Finished(since, ..) if self.book_run.is_some() => {
                (cx.clock > *since + CHEER_SECONDS).then_some(Choice::Next)
            }
            Mode::Finished(since, _, choices) if cx.clock > *since + CHEER_SECONDS => {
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
            Mode::Finished(..) => None,
        };
        let go = choice.map_or(Go::Stay, |choice| self.choose(choice, cx));
        if !matches!(self.mode, Mode::Paused(_)) {
            self.play(cx);
        }
        self.field.fill(cx.window);
        self.fade_hud(cx);
        go
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        self.draw_page(painter, cx);
    }
}
