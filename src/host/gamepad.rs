//! Gamepads, which may come and go at any time. On Linux they need the `gamepad` feature.

/// Whether a stick counts as pushed, at a `tilt` of up to 1. The two thresholds (hysteresis) keep a
/// stick that rests on the edge of the dead zone from chattering.
#[cfg_attr(
    not(any(feature = "gamepad", not(target_os = "linux"), test)),
    expect(dead_code)
)]
fn is_pushed(tilt: f32, was_pushed: bool) -> bool {
    const PUSH_TILT: f32 = 0.45;
    const RELEASE_TILT: f32 = 0.3;
    tilt > if was_pushed { RELEASE_TILT } else { PUSH_TILT }
}

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod backend {
    use gil_rs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
    use gil_rs::{Axis, Button, Gilrs};

    use crate::host::{Event, Key, Modifiers};

    const RUMBLE_MILLISECONDS: u32 = 120;
    /// Each direction is a button of the D-pad, or the left stick pushed along an axis with this sign.
    const DIRECTIONS: [(Key, Button, Axis, f32); 4] = [
        (Key::PadLeft, Button::DPadLeft, Axis::LeftStickX, -1.0),
        (Key::PadRight, Button::DPadRight, Axis::LeftStickX, 1.0),
        (Key::PadUp, Button::DPadUp, Axis::LeftStickY, 1.0),
        (Key::PadDown, Button::DPadDown, Axis::LeftStickY, -1.0),
    ];
    const BUTTONS: [(Key, Button); 10] = [
        (Key::PadSouth, Button::South),
        (Key::PadEast, Button::East),
        (Key::PadWest, Button::West),
        (Key::PadNorth, Button::North),
        (Key::PadLeftTrigger, Button::LeftTrigger),
        (Key::PadRightTrigger, Button::RightTrigger),
        (Key::PadLeftTrigger2, Button::LeftTrigger2),
        (Key::PadRightTrigger2, Button::RightTrigger2),
        (Key::PadSelect, Button::Select),
        (Key::PadStart, Button::Start),
    ];

    /// All that is held on any pad.
    fn held_keys(gilrs: &Gilrs, held_before: &[Key]) -> Vec<Key> {
        let mut held = Vec::new();
        for (_, pad) in gilrs.gamepads() {
            for (key, button, axis, sign) in DIRECTIONS {
                let tilt = pad.value(axis) * sign;
                if pad.is_pressed(button) || super::is_pushed(tilt, held_before.contains(&key)) {
                    held.push(key);
                }
            }
            for (key, button) in BUTTONS {
                if pad.is_pressed(button) {
                    held.push(key);
                }
            }
        }
        held
    }

    pub struct Gamepads {
        gilrs: Option<Gilrs>,
        held: Vec<Key>,
        /// The last rumble. It is kept because dropping it would stop it.
        rumble: Option<Effect>,
    }

    impl Gamepads {
        pub fn new() -> Self {
            Self {
                gilrs: Gilrs::new().ok(),
                held: Vec::new(),
                rumble: None,
            }
        }

        /// Adds an event for each button or direction that has gone down or come up, in order.
        pub fn poll(&mut self, events: &mut Vec<Event>) {
            let Some(gilrs) = &mut self.gilrs else { return };
            // The state is read after each event, so that neither a quick tap nor an unplugging is
            // missed.
            while gilrs.next_event().is_some() {
                let held_now = held_keys(gilrs, &self.held);
                for &key in &self.held {
                    if !held_now.contains(&key) {
                        events.push(Event::KeyUp(key));
                    }
                }
                for &key in &held_now {
                    if !self.held.contains(&key) {
                        events.push(Event::KeyDown {
                            key,
                            symbol: Some(key),
                            modifiers: Modifiers::default(),
                        });
                    }
                }
                self.held = held_now;
            }
        }

        /// Shakes every pad that has a motor. `strength` is from 0 to 1.
        pub fn rumble(&mut self, strength: f64) {
            let Some(gilrs) = &mut self.gilrs else { return };
            let with_motors = gilrs.gamepads().filter(|(_, pad)| pad.is_ff_supported());
            let pads: Vec<_> = with_motors.map(|(id, _)| id).collect();
            let magnitude = (strength * f64::from(u16::MAX)) as u16;
            let effect = EffectBuilder::new()
                .add_effect(BaseEffect {
                    kind: BaseEffectType::Strong { magnitude },
                    ..BaseEffect::default()
                })
                .repeat(Repeat::For(Ticks::from_ms(RUMBLE_MILLISECONDS)))
                .gamepads(&pads)
                .finish(gilrs);
            self.rumble = effect.ok();
            if let Some(effect) = &self.rumble {
                let _ = effect.play();
            }
        }

        pub fn status(&self) -> String {
            match self.gilrs.iter().flat_map(Gilrs::gamepads).next() {
                Some((_, pad)) => format!("Gamepad: {}", pad.name()),
                None => "No gamepad is plugged in. One can be at any time.".into(),
            }
        }
    }
}

/// Stands in where the build has no gamepads.
#[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
mod backend {
    pub struct Gamepads;

    impl Gamepads {
        pub fn new() -> Self {
            Self
        }

        pub fn poll(&mut self, _events: &mut Vec<crate::host::Event>) {}

        pub fn rumble(&mut self, _strength: f64) {}

        pub fn status(&self) -> String {
            "For gamepads, install libudev's headers and build with --features gamepad.".into()
        }
    }
}

pub use backend::Gamepads;

#[cfg(test)]
mod tests {
    use super::is_pushed;

    #[test]
    fn a_stick_has_a_dead_zone_and_does_not_chatter() {
        let tilts = [0.1, 0.44, 0.5, 0.44, 0.31, 0.29, 0.44];
        let pushed = tilts.iter().scan(false, |pushed, tilt| {
            *pushed = is_pushed(*tilt, *pushed);
            Some(*pushed)
        });
        assert_eq!(
            pushed.collect::<Vec<_>>(),
            [false, false, true, true, true, false, false]
        );
    }
}
