//! The mouse's buttons, and two corrections to what macroquad reports when a drag leaves the window.

pub use macroquad::input::MouseButton;

use super::Event;
use crate::geometry::Vector;

/// A button going down or coming up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Click {
    pub button: MouseButton,
    pub is_down: bool,
    /// In pixels from the window's top left.
    pub at: Vector,
}

/// When the pointer comes back into the window with `button` held, macroquad sends a release that
/// did not happen. This removes it. macroquad's own state gives it away, as that still counts the
/// button as pressed in this frame (`was_pressed`) and as held (`is_held`).
pub fn drop_false_releases(
    events: &mut Vec<Event>,
    button: MouseButton,
    was_pressed: bool,
    is_held: bool,
) {
    let is_click = |event: &Event, is_down| match event {
        Event::Click(click) => click.button == button && click.is_down == is_down,
        _ => false,
    };
    let last_press = events.iter().rposition(|event| is_click(event, true));
    let mut false_releases = if is_held {
        // No release since the last press can be real.
        usize::MAX
    } else if was_pressed && last_press.is_none() {
        // The pointer came back, and a real release may have followed.
        1
    } else {
        0
    };
    let since_press = events.split_off(last_press.unwrap_or(0));
    for event in since_press {
        if false_releases > 0 && is_click(&event, false) {
            false_releases -= 1;
        } else {
            events.push(event);
        }
    }
}

/// The buttons that the program has been told are down.
#[derive(Default)]
pub struct HeldButtons {
    held: Vec<MouseButton>,
    pointer: Vector,
    /// Whether the system said, in the last frame, that no button was down.
    was_none_down: bool,
}

impl HeldButtons {
    /// Adds the release of a button that came up outside the window, which macroquad does not pass
    /// on. `is_any_down` asks the system. A real release may still be on its way when that first
    /// says no, so ours waits for a frame.
    pub fn add_missed_releases(
        &mut self,
        events: &mut Vec<Event>,
        is_any_down: impl FnOnce() -> bool,
    ) {
        for event in events.iter() {
            match *event {
                Event::PointerMoved(at) => self.pointer = at,
                Event::Click(click) => {
                    self.pointer = click.at;
                    self.was_none_down = false;
                    self.held.retain(|button| *button != click.button);
                    if click.is_down {
                        self.held.push(click.button);
                    }
                }
                _ => {}
            }
        }
        if self.was_none_down {
            for button in self.held.drain(..) {
                events.push(Event::Click(Click {
                    button,
                    is_down: false,
                    at: self.pointer,
                }));
            }
        }
        self.was_none_down = !self.held.is_empty() && !is_any_down();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_that_comes_up_outside_the_window_is_released_once() {
        let click = |is_down| {
            Event::Click(Click {
                button: MouseButton::Left,
                is_down,
                at: Vector::zeros(),
            })
        };
        let mut buttons = HeldButtons::default();
        let mut frame = |mut events: Vec<Event>, is_any_down| {
            buttons.add_missed_releases(&mut events, || is_any_down);
            events
        };
        frame(vec![click(true)], true);
        assert_eq!(frame(vec![], true), []);
        assert_eq!(frame(vec![], false), []);
        assert_eq!(frame(vec![], false), [click(false)]);
        assert_eq!(frame(vec![], false), []);

        frame(vec![click(true)], false);
        assert_eq!(
            frame(vec![click(false)], false),
            [click(false)],
            "its own release came"
        );
    }

    #[test]
    fn coming_back_into_the_window_does_not_end_a_drag() {
        let kept = |downs: &[bool], was_pressed, is_held| {
            let button = MouseButton::Left;
            let click = |&is_down| {
                Event::Click(Click {
                    button,
                    is_down,
                    at: Vector::zeros(),
                })
            };
            let mut events = downs.iter().map(click).collect();
            drop_false_releases(&mut events, button, was_pressed, is_held);
            events.len()
        };
        assert_eq!(kept(&[false], true, true), 0, "it came back");
        assert_eq!(
            kept(&[false], true, false),
            0,
            "it came back and left again"
        );
        assert_eq!(
            kept(&[false, false], true, false),
            1,
            "it came back and was let go"
        );
        assert_eq!(kept(&[false], false, false), 1, "it was let go");
        assert_eq!(kept(&[true, false], true, false), 2, "a quick click");
        assert_eq!(
            kept(&[false, true], true, true),
            2,
            "it was let go and pressed again"
        );
    }
}
