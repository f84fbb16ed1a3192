//! The `Screen` trait, the `Context` that every screen is given, and the `Go` with which it asks
//! for another screen.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::input::Input;
use super::paint::Painter;
use super::playfield::Playfield;
use super::run_log::RunLog;
use crate::file::{Error, Source};
use crate::geometry::{Point, Vector};
use crate::host::sound::{Cue, Sound};
use crate::pack::Pack;
use crate::save::Store;
use crate::save::user_files::OfferedJump;
use crate::sim::Inputs;
use crate::stage::{Stage, StageFile};

/// A toast shows for this long, plus so much for each byte of its text.
const TOAST_SECONDS: f64 = 1.6;
const TOAST_SECONDS_PER_BYTE: f64 = 0.05;

pub trait Screen {
    fn update(&mut self, cx: &mut Context) -> Go;

    fn draw(&self, painter: &mut Painter, cx: &Context);

    /// Lays out its egui panels, if it has any. This comes before `update`.
    fn panels(&mut self, _root: &mut egui::Ui, _cx: &mut Context) {}

    /// It has come to the top of the stack, for the first time or again.
    fn enter(&mut self, _cx: &mut Context) {}

    /// Starts to close. False while it has unsaved work to ask about. It is called again on every frame, until it
    /// agrees or clears [`Context::closing`].
    fn try_close(&mut self, _cx: &mut Context) -> bool {
        true
    }
}

/// What a screen asks the stack of screens to do after this frame.
pub enum Go {
    Stay,
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Closes all but the title page, and opens this over it.
    Home(Box<dyn Screen>),
    /// Opens a screen by description, so that the game, the editor and the lab need not import one
    /// another.
    Visit(Box<Destination>),
    Back,
}

impl Go {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }

    pub fn visit(destination: Destination) -> Self {
        Self::Visit(Box::new(destination))
    }
}

/// A screen of the game, the editor or the lab, as the other two and the command line name it.
#[expect(clippy::large_enum_variant, reason = "`Go` boxes it")]
pub enum Destination {
    Title,
    Play {
        file: StageFile,
        stage: Stage,
        at: Option<Point>,
        replay: Option<Inputs>,
        ghost: Option<PathBuf>,
    },
    Pack(Arc<Pack>),
    /// A built-in level, by its label.
    BuiltIn {
        name: String,
        replay: Option<Inputs>,
        ghost: Option<PathBuf>,
    },
    TryOut(TryOutPlan),
    /// The list of levels to edit.
    EditorHome,
    Editor {
        level: LevelToEdit,
        centre: Option<Point>,
    },
    /// `profile_file` is where the field's profile came from, unless it is a preset.
    Lab {
        field: Playfield,
        profile_file: Option<PathBuf>,
        level: LabLevel,
    },
}

/// A run from the editor or the lab, which sets no record.
pub struct TryOutPlan {
    pub field: Playfield,
    /// Where the feet start, if not at the level's start.
    pub at: Option<Point>,
    /// These are played before the player takes over.
    pub lead_in: Inputs,
    /// How many of their ticks pass unseen.
    pub skipped_ticks: u32,
    /// The editor has the runs written down here. The lab does not.
    pub log: Option<Rc<RefCell<RunLog>>>,
}

impl TryOutPlan {
    pub fn new(field: Playfield) -> Self {
        Self {
            field,
            at: None,
            lead_in: Inputs::default(),
            skipped_ticks: 0,
            log: None,
        }
    }
}

pub enum LevelToEdit {
    New,
    File(StageFile),
    /// It is saved among the player's own levels.
    CopyOf(Source),
}

/// Where the lab's level comes from.
pub enum LabLevel {
    Course,
    /// A level to which the lab cannot give a jump, such as a built-in one.
    ReadOnly,
    File(StageFile),
    /// The level at this path is open in the editor, which takes up any jump that the lab puts in
    /// the cell.
    InEditor(PathBuf, SharedJump),
}

pub type SharedJump = Rc<Cell<Option<OfferedJump>>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Closing {
    TopScreen,
    Window,
}

/// What every screen has to hand.
pub struct Context {
    pub input: Input,
    pub store: Store,
    pub sound: Sound,
    pub gamepad_status: String,
    /// The window's size in pixels.
    pub window: Vector,
    /// Seconds since the last frame, and since the first.
    pub seconds: f64,
    pub clock: f64,
    pub closing: Option<Closing>,
    /// How hard to shake the gamepad on this frame, from 0 to 1.
    pub rumble: f64,
    /// The message that is showing, and until when.
    pub(super) toast: Option<(String, f64)>,
}

impl Context {
    pub(super) fn new(store: Store, sound: Sound) -> Self {
        Self {
            input: Input::default(),
            store,
            sound,
            gamepad_status: String::new(),
            window: Vector::zeros(),
            seconds: 0.0,
            clock: 0.0,
            closing: None,
            rumble: 0.0,
            toast: None,
        }
    }

    /// Shows a message for as long as it takes to read.
    pub fn toast(&mut self, message: impl Into<String>) {
        let message = message.into();
        let until = self.clock + TOAST_SECONDS + message.len() as f64 * TOAST_SECONDS_PER_BYTE;
        self.toast = Some((message, until));
    }

    /// Says why the player cannot go where they asked to.
    pub fn stay_with_error(&mut self, error: &Error) -> Go {
        self.toast(error.summary());
        Go::Stay
    }

    /// The time for idle animations, which reduced motion stops.
    pub fn idle_time(&self) -> f64 {
        if self.store.settings.reduced_motion {
            0.0
        } else {
            self.clock
        }
    }

    pub fn text_zoom(&self) -> f64 {
        f64::from(self.store.settings.text_size) / 100.0
    }

    /// Makes the sound follow the settings.
    pub fn apply_volumes(&self) {
        let settings = &self.store.settings;
        let volumes = [settings.effects_volume, settings.music_volume];
        self.sound.cue(Cue::Volumes(
            volumes.map(|volume| f32::from(volume) / 100.0),
        ));
    }

    pub fn toggle_fullscreen(&mut self) {
        self.store
            .settings
            .change(|settings| settings.fullscreen ^= true);
    }
}
