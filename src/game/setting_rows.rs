//! The settings that the options page and the pause card list.

use crate::save::settings::{GhostChoice, Settings};
use crate::ui::screen::Context;

pub struct Row {
    pub label: &'static str,
    pub help: &'static str,
    pub show: fn(&Settings) -> String,
    /// Takes one step: -1 or 1.
    pub adjust: fn(&mut Context, i32),
}

fn on_off(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.into()
}

fn stepped(percent: u8, step: i32) -> u8 {
    (i32::from(percent) + step * 10).clamp(0, 100) as u8
}

/// The choice `step` along from the present one, going round.
fn cycled<T: PartialEq + Clone>(choices: &[T], present: &T, step: i32) -> T {
    let index = choices
        .iter()
        .position(|choice| choice == present)
        .unwrap_or(0);
    choices[(index as i32 + step).rem_euclid(choices.len() as i32) as usize].clone()
}

fn change(cx: &mut Context, edit: impl FnOnce(&mut Settings)) {
    cx.store.settings.change(edit);
    cx.apply_volumes();
}

pub const GHOST: Row = Row {
    label: "Ghost",
    help: "Whom to race. Gold shows a line that a person can follow, and par the fastest that is known.",
    show: |settings| settings.ghost.label().into(),
    adjust: |cx, step| {
        change(cx, |settings| {
            settings.ghost = cycled(&GhostChoice::ALL, &settings.ghost, step)
        })
    },
};

pub const OPTIONS: [Row; 7] = [
    Row {
        label: "Effects volume",
        help: "Scratches, tears and blots.",
        show: |settings| format!("{}%", settings.effects_volume),
        adjust: |cx, step| {
            change(cx, |settings| {
                settings.effects_volume = stepped(settings.effects_volume, step)
            })
        },
    },
    Row {
        label: "Music volume",
        help: "Each chapter has its own.",
        show: |settings| format!("{}%", settings.music_volume),
        adjust: |cx, step| {
            change(cx, |settings| {
                settings.music_volume = stepped(settings.music_volume, step)
            })
        },
    },
    Row {
        label: "Fullscreen",
        help: "F11 does this anywhere.",
        show: |settings| on_off(settings.fullscreen),
        adjust: |cx, _| cx.toggle_fullscreen(),
    },
    Row {
        label: "Reduced motion",
        help: "No page turns, shaking, rumble, dust, swaying or squashing.",
        show: |settings| on_off(settings.reduced_motion),
        adjust: |cx, _| change(cx, |settings| settings.reduced_motion ^= true),
    },
    GHOST,
    Row {
        label: "Jump",
        help: "Play every level with one preset, or a jump of your own. Such runs keep no time and no stars.",
        show: |settings| settings.jump.clone().unwrap_or("each level's own".into()),
        adjust: |cx, step| {
            let labels = cx.store.jumps().into_iter().map(|jump| Some(jump.label()));
            let choices: Vec<_> = [None].into_iter().chain(labels).collect();
            change(cx, |settings| {
                settings.jump = cycled(&choices, &settings.jump, step)
            });
        },
    },
    Row {
        label: "Unlock all levels",
        help: "Opens every level on the contents page.",
        show: |settings| on_off(settings.unlock_all),
        adjust: |cx, _| change(cx, |settings| settings.unlock_all ^= true),
    },
];

pub const ASSISTS: [Row; 4] = [
    Row {
        label: "Game speed",
        help: "Slows the game down. You keep your stars, and only the time is set aside.",
        show: |settings| format!("{}%", settings.game_speed),
        adjust: |cx, step| {
            change(cx, |settings| {
                settings.game_speed = cycled(&Settings::GAME_SPEEDS, &settings.game_speed, -step)
            })
        },
    },
    Row {
        label: "Safe from hazards",
        help: "Only falls and crushing kill. You keep your stars, and only the time is set aside.",
        show: |settings| on_off(!settings.hazards_kill),
        adjust: |cx, _| change(cx, |settings| settings.hazards_kill ^= true),
    },
    Row {
        label: "Extra air jumps",
        help: "Jump again in mid-air. You keep your stars, and only the time is set aside.",
        show: |settings| settings.extra_air_jumps.to_string(),
        adjust: |cx, step| {
            change(cx, |settings| {
                settings.extra_air_jumps =
                    cycled(&Settings::EXTRA_AIR_JUMPS, &settings.extra_air_jumps, step)
            })
        },
    },
    Row {
        label: "Text size",
        help: "Enlarges the notes, the cards and the clock.",
        show: |settings| format!("{}%", settings.text_size),
        adjust: |cx, step| {
            change(cx, |settings| {
                settings.text_size = cycled(&Settings::TEXT_SIZES, &settings.text_size, step)
            })
        },
    },
];
