//! The real window, and its frame loop.

use std::time::{Duration, Instant};

use macroquad::miniquad::conf::{LinuxBackend, Platform};
use macroquad::miniquad::window;

use super::desktop::refuse_dropped_files;
use super::devices::Devices;
use super::display::{explain_panics, is_x11, note_window_opened};
use super::draw_list::BATCH_VERTICES;
use super::frame_log::FrameLog;
use super::fullscreen::{Fullscreen, WINDOW_SIZE};
use super::gpu::Gpu;
use super::{FrameInput, Program};
use crate::geometry::vector;

/// Caps the frame rate where there is no vsync to do it.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);

/// Opens the window, and returns when the program has closed.
pub fn run(program: impl Program + 'static, is_fullscreen: bool) {
    explain_panics();
    let log = FrameLog::start();
    macroquad::Window::from_config(config(is_fullscreen), async move {
        note_window_opened();
        frame_loop(program, is_fullscreen, log).await;
    });
}

fn config(is_fullscreen: bool) -> macroquad::conf::Conf {
    let window = macroquad::window::Conf {
        window_title: "Jumpnote".into(),
        window_width: WINDOW_SIZE.0 as i32,
        window_height: WINDOW_SIZE.1 as i32,
        high_dpi: true,
        sample_count: 1,
        fullscreen: is_fullscreen,
        icon: Some(super::icon::icon()),
        platform: Platform {
            linux_backend: if is_x11() {
                LinuxBackend::X11Only
            } else {
                LinuxBackend::WaylandOnly
            },
            linux_wm_class: "jumpnote",
            ..Platform::default()
        },
        ..Default::default()
    };
    macroquad::conf::Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: BATCH_VERTICES,
        draw_call_index_capacity: BATCH_VERTICES * 5,
        ..Default::default()
    }
}

async fn frame_loop(mut program: impl Program, is_fullscreen: bool, mut log: FrameLog) {
    // The close button only sends an event, so that the program can ask about unsaved work.
    macroquad::input::prevent_quit();
    refuse_dropped_files();
    let mut fullscreen = Fullscreen::new(is_fullscreen);
    let mut devices = Devices::new();
    let mut gpu = Gpu::new();
    let mut frame_start = Instant::now();
    loop {
        let last_start = frame_start;
        frame_start = Instant::now();
        let (width, height) = window::screen_size();
        let size = vector(width.max(1.0).into(), height.max(1.0).into());
        let input = FrameInput {
            seconds: (frame_start - last_start).as_secs_f64(),
            window: size,
            events: devices.take_events(),
            gamepad_status: devices.gamepads.status(),
        };
        let Some(output) = program.frame(input) else {
            return;
        };
        fullscreen.set(output.is_fullscreen);
        if output.rumble > 0.0 {
            devices.gamepads.rumble(output.rumble);
        }
        gpu.draw_page(size, output.picture);
        let work = frame_start.elapsed();

        let (egui, panels) = output.panels;
        devices.apply_panel_requests(&panels.platform_output, egui.pixels_per_point());
        gpu.draw_panels(egui, panels);
        macroquad::window::next_frame().await;
        log.record(work);
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(frame_start.elapsed()));
    }
}
