//! The screen on which a level is played. `Play::update` handles one frame, and `ticks.rs` the
//! simulation ticks that fall in it.

mod attempt;
mod author_tools;
mod drawing;
mod help;
mod jumps;
mod leaving;
mod opening;
mod restarting;
mod ticks;
mod tries;
mod tries_replay;

use attempt::Attempt;
use author_tools::AuthorTools;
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
use crate::profile::Profile;
use crate::save::Store;
use crate::save::bindings::Control;
use crate::save::user_files::LevelSource;
use crate::sim::{Buttons, Inputs};
use crate::stage::StageFile;
use crate::ui::paint::Painter;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Go, Screen};

/// The hero celebrates for this many seconds before the results come up.
pub const CHEER_SECONDS: f64 = 1.3;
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
