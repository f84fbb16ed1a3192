//! The window: screens, sound, controls and saves. Only this folder names macroquad or egui.

mod camera;
mod controls;
mod editor;
mod frame_log;
mod gamepad;
mod ghost;
mod icon;
mod input;
mod job;
mod lab;
mod menu;
mod pacer;
mod page_turn;
mod paint;
mod panels;
mod playfield;
mod reload;
mod screens;
mod shell;
mod sound;
pub(crate) mod store;
mod survey;

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::miniquad::conf::{LinuxBackend, Platform};

use crate::file::Error;
use crate::geometry::Point;
use crate::level::draft::Draft;
use crate::level::stage::{Stage, StageFile};
use crate::sim::Inputs;
use paint::BATCH_VERTICES;
use shell::Screen;
use store::Store;

/// What the window opens on. Files have been loaded already, so that a bad one opens no window.
pub enum Launch {
    Game,
    Play { file: StageFile, stage: Stage, at: Option<Point>, replay: Option<Inputs> },
    Edit { file: StageFile, draft: Draft },
    Lab { stage: Stage, profile_file: Option<PathBuf> },
}

impl Launch {
    fn screen(self, store: &Store) -> Box<dyn Screen> {
        match self {
            Self::Game => Box::new(screens::Title::new()),
            Self::Play { file, stage, at, replay } => {
                Box::new(screens::Play::file(file, stage, at, store).replaying(replay))
            }
            Self::Edit { file, draft } => Box::new(editor::Editor::new(file, draft, store)),
            Self::Lab { stage, profile_file } => Box::new(lab::Lab::new(
                playfield::Playfield::new(stage.level, stage.profile, None),
                profile_file,
                store,
            )),
        }
    }
}

const HEADLESS_COMMANDS: &str =
    "run it from a desktop; `run`, `check`, `measure` and `import` need no display";

pub fn open(launch: Launch) -> Result<(), Error> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        return Err(Error::new(
            "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set",
            HEADLESS_COMMANDS,
        ));
    }
    // macroquad can only panic when the display or OpenGL turns out not to be there.
    static IS_OPEN: AtomicBool = AtomicBool::new(false);
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if IS_OPEN.load(Ordering::Relaxed) {
            return report_panic(panic);
        }
        let help = format!(
            "check DISPLAY, and that OpenGL, X11 and xkbcommon are installed; \
             or {HEADLESS_COMMANDS}"
        );
        let _ = writeln!(
            std::io::stderr(),
            "{}",
            Error::new("cannot open a window on this display", help)
        );
        std::process::exit(2);
    }));

    let (store, log) = (Store::open(), frame_log::FrameLog::start());
    let window = macroquad::window::Conf {
        window_title: "Jumpnote".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        sample_count: 1,
        fullscreen: store.settings.fullscreen,
        icon: Some(icon::icon()),
        platform: Platform {
            linux_backend: if is_set("DISPLAY") {
                LinuxBackend::X11Only
            } else {
                LinuxBackend::WaylandOnly
            },
            linux_wm_class: "jumpnote",
            ..Platform::default()
        },
        ..Default::default()
    };
    let config = macroquad::conf::Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: BATCH_VERTICES,
        draw_call_index_capacity: BATCH_VERTICES * 5,
        ..Default::default()
    };
    macroquad::Window::from_config(config, async move {
        IS_OPEN.store(true, Ordering::Relaxed);
        shell::run(launch.screen(&store), store, log).await;
    });
    Ok(())
}
