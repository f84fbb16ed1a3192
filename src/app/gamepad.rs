//! Gamepads, which may come and go at any time. On Linux they need the `gamepad` feature.

/// Whether a stick's axis counts as pushed. It lets go later than it takes hold, so that a stick
/// resting on the edge of the dead zone does not chatter.
#[cfg_attr(not(any(feature = "gamepad", not(target_os = "linux"), test)), expect(dead_code))]
fn is_pushed(tilt: f32, was_pushed: bool) -> bool {
    tilt > if was_pushed { 0.3 } else { 0.45 }
}

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod present {
    use gilrs::{Axis, Button, Gilrs};

    use crate::app::controls::PAD;

    const DIRECTIONS: [(&str, Button, Axis, f32); 4] = [
        ("Left", Button::DPadLeft, Axis::LeftStickX, -1.0),
        ("Right", Button::DPadRight, Axis::LeftStickX, 1.0),
        ("Up", Button::DPadUp, Axis::LeftStickY, 1.0),
        ("Down", Button::DPadDown, Axis::LeftStickY, -1.0),
    ];
    const BUTTONS: [Button; 10] = [
        Button::South,
        Button::East,
        Button::West,
        Button::North,
        Button::LeftTrigger,
        Button::RightTrigger,
        Button::LeftTrigger2,
        Button::RightTrigger2,
        Button::Select,
        Button::Start,
    ];

    pub struct Gamepads {
        gilrs: Option<Gilrs>,
        held: Vec<String>,
    }

    impl Gamepads {
        pub fn new() -> Self {
            Self { gilrs: Gilrs::new().ok(), held: Vec::new() }
        }

        /// Tells `switch` of each button or direction that has gone down or come up, in order.
        pub fn poll(&mut self, mut switch: impl FnMut(&str, bool)) {
            let Some(gilrs) = &mut self.gilrs else { return };
            // The state is read after each event, so that neither a quick tap nor an unplugging is
            // missed.
            while gilrs.next_event().is_some() {
                let mut now = Vec::new();
                for (_, pad) in gilrs.gamepads() {
                    for (name, button, axis, sign) in DIRECTIONS {
                        let name = format!("{PAD}{name}");
                        if pad.is_pressed(button)
                            || super::is_pushed(pad.value(axis) * sign, self.held.contains(&name))
                        {
                            now.push(name);
                        }
                    }
                    now.extend(
                        BUTTONS
                            .iter()
                            .filter(|button| pad.is_pressed(**button))
                            .map(|button| format!("{PAD}{button:?}")),
                    );
                }
                self.held
                    .iter()
                    .filter(|name| !now.contains(name))
                    .for_each(|name| switch(name, false));
                now.iter()
                    .filter(|name| !self.held.contains(name))
                    .for_each(|name| switch(name, true));
                self.held = now;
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

#[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
mod present {
    pub struct Gamepads;

    impl Gamepads {
        pub fn new() -> Self {
            Self
        }

        pub fn poll(&mut self, _switch: impl FnMut(&str, bool)) {}

        pub fn status(&self) -> String {
            "For gamepads, install libudev's headers and build with --features gamepad.".into()
        }
    }
}

pub use present::Gamepads;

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
        assert_eq!(pushed.collect::<Vec<_>>(), [false, false, true, true, true, false, false]);
    }
}
