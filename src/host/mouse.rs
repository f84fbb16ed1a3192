//! The mouse's buttons.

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

/// When the pointer comes back into the window with `button` held, macroquad sends a release, and
/// yet counts the button as pressed in that frame (`was_pressed`) and as held (`is_held`).
pub fn drop_false_releases(
    events: &mut Vec<Event>,
    button: MouseButton,
    was_pressed: bool,
    is_held: bool,
) {
    let is_click = |event: &Event, is_down| matches!(event, Event::Click(click) if click.button == button && click.is_down == is_down);
    let last_press = events.iter().rposition(|event| is_click(event, true));
    let count = match last_press {
        _ if is_held => usize::MAX,
        None if was_pressed => 1,
        _ => 0,
    };
    let since = last_press.unwrap_or(0);
    events
        .extract_if(since.., |event| is_click(event, false))
        .take(count)
        .for_each(drop);
}

/// Sends the release of a button that came up outside the window, which macroquad does not pass on.
#[derive(Default)]
pub struct HeldButtons {
    held: Vec<MouseButton>,
    pointer: Vector,
    /// Whether the system said, in the last frame, that no button was down.
    were_let_go: bool,
}

impl HeldButtons {
    /// `is_any_down` asks the system. A real release may still be on its way when it first says no,
    /// so ours waits for a frame.
    pub fn follow(&mut self, events: &mut Vec<Event>, is_any_down: impl FnOnce() -> bool) {
        for event in events.iter() {
            match *event {
                Event::PointerMoved(at) => self.pointer = at,
                Event::Click(click) => {
                    self.pointer = click.at;
                    self.were_let_go = false;
                    self.held.retain(|button| *button != click.button);
                    self.held.extend(click.is_down.then_some(click.button));
                }
                _ => {}
            }
        }
        if self.were_let_go {
            let at = self.pointer;
            let release = |button| {
                Event::Click(Click {
                    button,
                    is_down: false,
                    at,
                })
            };
            events.extend(self.held.drain(..).map(release));
        }
        self.were_let_go = !self.held.is_empty() && !is_any_down();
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
            buttons.follow(&mut events, || is_any_down);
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
