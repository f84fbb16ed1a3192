use super::*;
use crate::game::tally::stopwatch;
use crate::host::Event;
use crate::host::fake::PLAIN;
use crate::level::campaign::CAMPAIGN;
use crate::save::progress::Progress;
use crate::sim::{Buttons, Inputs};

const STARS: &str = "name = 'Mine'\nmap = '''\n.P.o..........G.\n################'''";

impl Window {
    /// Plays the inputs with the keys, a tick to a frame.
    pub fn play(&mut self, inputs: &Inputs) {
        let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space];
        let mut held = Buttons::NONE;
        for (tick, buttons) in inputs.iter().chain([Buttons::NONE]).enumerate() {
            // The clock waits for a first press.
            let buttons = if tick == 0 && buttons == Buttons::NONE {
                Buttons::UP
            } else {
                buttons
            };
            for (key, (_, button)) in keys.into_iter().zip(Buttons::LETTERS) {
                if buttons.holds(button) != held.holds(button) {
                    self.send_key(key, buttons.holds(button).then_some(PLAIN));
                }
            }
            held = buttons;
            self.frames(1);
        }
        self.wait(1.4);
    }

    pub fn open_own_level(&mut self, name: &str) {
        self.click_on("Contents");
        self.wait_for(name);
        self.click_on(name);
    }
}

impl Home {
    pub fn progress(&self) -> Progress {
        crate::save::file::decode(self.read("progress.toml").as_bytes()).unwrap()
    }
}

#[test]
fn finishing_a_level_unlocks_another_and_the_record_outlives_a_restart() {
    let (home, route) = (
        Home::with(&[]),
        Inputs::parse("", CAMPAIGN[0].routes()[0]).unwrap(),
    );
    let mut window = home.game();
    window.click_on("Contents");
    window.click_on(CAMPAIGN[2].title());
    window.assert_shows("Finish the levels before it");
    window.click_on(CAMPAIGN[0].title());
    window.play(&route);
    window.assert_shows("your first time");
    window.ctrl(Key::Q);
    assert!(window.is_closed);
    drop(window);

    let mut window = home.game();
    window.assert_shows("Play on");
    window.click_on("Contents");
    window.find(&stopwatch(route.ticks()));
    window.click_on(CAMPAIGN[2].title());
    window.assert_shows("0:00.00");
}

#[test]
fn a_run_with_another_jump_keeps_no_time_and_no_stars() {
    let home = Home::with(&[("levels/mine.toml", STARS)]);
    let mut window = home.game();
    window.click_on("Options");
    window.click_on("Jump");
    window.press(Key::Right);
    window.press(Key::Right);
    window.press(Key::Escape);
    window.open_own_level("Mine");
    window.hold(Key::Right, 3.5);
    window.assert_shows("so no record");
    drop(window);
    assert_eq!(home.progress().levels["own/mine.toml"], Default::default());
}

#[test]
fn stars_belong_to_one_version_of_a_level() {
    let home = Home::with(&[("levels/mine.toml", &STARS.replace("..G.", "Goooo"))]);
    let tally = || {
        let mut window = home.game();
        window.click_on("Contents");
        window.wait_for("Mine");
        window.line_with("/5").unwrap().to_owned()
    };
    let mut window = home.game();
    window.open_own_level("Mine");
    window.hold(Key::Right, 2.0);
    drop(window);
    assert_eq!(tally(), "1/5");
    let played = home.read("levels/mine.toml");
    home.write("levels/mine.toml", played.replace(".P.o", "oP.."));
    assert_eq!(tally(), "0/5");
    home.write("levels/mine.toml", played);
    assert_eq!(tally(), "1/5");
}

#[test]
fn a_rebound_key_and_a_gamepad_work_after_a_restart() {
    let home = Home::with(&[("levels/mine.toml", STARS)]);
    let mut window = home.game();
    window.click_on("Options");
    window.click_on("Controls…");
    window.click_on("Right");
    window.press(Key::F3);
    window.assert_shows("F3 has a fixed use");
    window.click_on("Right");
    window.press(Key::L);
    window.assert_shows("L  or  →");
    drop(window);

    for (key, finishes) in [(Key::D, false), (Key::L, true), (Key::PadRight, true)] {
        let mut window = home.game();
        window.open_own_level("Mine");
        window.hold(key, 3.0);
        assert_eq!(window.shows("not one blot"), finishes, "{key:?}");
    }
}

#[test]
fn the_same_timed_presses_make_the_same_run_at_any_frame_rate() {
    // Each comes just after a sixth of a second, where frames of all three rates begin together.
    // The first jump is a tap that is shorter than any of the frames.
    let presses = [
        (0.001, Key::Right, true),
        (0.334, Key::Space, true),
        (0.335, Key::Space, false),
        (0.667, Key::Space, true),
        (1.001, Key::Space, false),
    ];
    for rate in [30.0, 60.0, 144.0] {
        let home = Home::with(&[("levels/mine.toml", STARS)]);
        let mut window = home.game();
        window.open_own_level("Mine");
        window.frame_seconds = 1.0 / rate;
        for frame in 0..(2.0 * rate) as u32 {
            let during = f64::from(frame) / rate..f64::from(frame + 1) / rate;
            for (_, key, is_down) in presses.iter().filter(|(time, ..)| during.contains(time)) {
                window.send_key(*key, is_down.then_some(PLAIN));
            }
            window.frames(1);
        }
        drop(window);
        let runs = home.progress().levels.remove("own/mine.toml").unwrap().best;
        let expected = "# format = 2\n20,R\n1,R,J\n19,R\n20,R,J\n25,R\n";
        assert_eq!(
            runs.into_values().next().unwrap().inputs,
            expected,
            "{rate}"
        );
    }
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_the_keys() {
    let home = Home::with(&[("levels/mine.toml", STARS)]);
    let mut window = home.game();
    window.open_own_level("Mine");
    window.send_key(Key::Right, Some(PLAIN));
    window.wait(0.2);
    window.send(Event::FocusLost);
    window.frames(1);
    window.click_on("Resume");
    window.wait(3.0);
    assert!(window.shows("0:03") && !window.shows("blot"));
}

#[test]
fn a_level_leads_to_the_editor_and_the_lab_and_each_leads_back() {
    let home = Home::with(&[]);
    let mut window = home.game();
    window.click_on("Play");
    for (key, shown) in [
        (Key::F2, "1-1-first-steps-copy.toml"),
        (Key::F4, "Jump lab"),
    ] {
        window.press(key);
        window.assert_shows(shown);
        window.press(Key::Escape);
        window.wait(0.5);
        window.find(CAMPAIGN[0].title());
    }
}
