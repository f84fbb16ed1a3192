//! What teaches and helps a player: demos, assists, skipping, and the replay of every try.

use super::*;
use crate::level::campaign::CAMPAIGN;
use crate::sim::Inputs;

const SPIKES: &str = "name = 'Mine'\nmap = '''\n.P..o...^^^.......G.\n####################'''\n";

fn playing(level: &str, settings: &str) -> (Home, Window) {
    let home = Home::with(&[
        ("levels/mine.toml", level),
        ("settings.toml", &format!("format = 3\n{settings}")),
    ]);
    let mut window = home.game();
    window.open_own_level("Mine");
    (home, window)
}

fn inputs(words: &str) -> Inputs {
    Inputs::from_words(words).unwrap()
}

#[test]
fn each_assist_on_the_pause_card_keeps_the_stars_and_sets_the_time_aside() {
    let ways = [
        ("Safe from hazards", "130,R"),
        ("Extra air jumps", "30,R 1,R,J 7,R 25,R,J 70,R"),
        ("Game speed", "70,R 50,R,J 150,R"),
    ];
    for (assist, way) in ways {
        let (home, mut window) = playing(SPIKES, "");
        window.press(Key::Escape);
        window.click_on(assist);
        window.click_on("Resume");
        window.play(&inputs(way));
        window.assert_shows("untimed, with assists");
        window.assert_shows("not one blot");
        drop(window);
        let progress = home.progress();
        assert!(progress.has_star("own/mine.toml", None, 0), "{assist}");
        assert!(progress.levels["own/mine.toml"].best.is_empty(), "{assist}");
    }
}

#[test]
fn larger_text_moves_the_cards_entries_and_sets_no_time_aside() {
    let (_home, mut window) = playing(SPIKES, "");
    window.press(Key::Escape);
    let before = window.find("Resume");
    window.click_on("Text size");
    window.click_on("Text size");
    assert!(window.find("Resume").x < before.x - 100.0);
    window.click_on("Resume");
    window.play(&inputs("35,R 25,R,J 70,R"));
    window.assert_shows("your first time");
}

#[test]
fn any_number_of_levels_can_be_skipped_and_stay_open() {
    let home = Home::with(&[]);
    let mut window = home.game();
    window.click_on("Play");
    for entry in &CAMPAIGN[1..5] {
        window.press(Key::Escape);
        window.click_on("Skip this level");
        window.press(Key::Escape);
        window.press(Key::Escape);
        window.wait_for(entry.title());
    }
    drop(window);
    assert!(home.progress().levels.is_empty());
    let mut window = home.game();
    window.click_on("Play");
    window.assert_shows(CAMPAIGN[4].title());
}

#[test]
fn the_authors_keys_are_behind_one_entry() {
    let (_home, mut window) = playing(SPIKES, "");
    window.press(Key::Escape);
    assert!(!window.shows("F2"));
    window.click_on("For level authors…");
    window.click_on("Take it to the lab");
    window.assert_shows("Jump lab");
}

#[test]
fn a_demo_shows_its_keys_until_the_player_has_done_the_same() {
    let level = format!("{SPIKES}demo = {{ at = [5, 1], inputs = '12,R 25,R,J 16,R' }}");
    let (_home, mut window) = playing(&level, "");
    window.wait_for("Space");
    window.play(&inputs("35,R 25,R,J 16,R"));
    assert!((0..120).all(|_| {
        window.frames(1);
        !window.shows("Space")
    }));
}

#[test]
fn three_deaths_at_one_place_bring_an_offer_and_a_ghost_that_jumps() {
    let (_home, mut window) = playing(SPIKES, "");
    window.hold(Key::Right, 2.2);
    window.wait(0.5);
    assert!(!window.shows("Stuck here?"));
    window.hold(Key::Right, 1.0);
    window.wait_for("Stuck here?");
    window.press(Key::H);
    window.wait_for("Space");
    assert!(!window.shows("Stuck here?"));
}

#[test]
fn every_try_is_replayed_at_once_and_then_the_results_come_back() {
    let (home, mut window) = playing(SPIKES, "");
    for deaths in 1..=2 {
        window.send_key(Key::Right, Some(crate::host::fake::PLAIN));
        while window.rumbles < deaths {
            window.frames(1);
        }
        window.send_key(Key::Right, None);
        // Standing about is no try, and is not replayed.
        window.wait(6.0);
    }
    window.press(Key::R);
    window.play(&inputs("35,R 25,R,J 70,R"));
    window.click_on("Watch every try");
    window.assert_shows("All 3 tries at once");
    window.wait(4.5);
    window.assert_shows("your first time");
    drop(window);
    assert_eq!(home.progress().levels["own/mine.toml"].best.len(), 1);
}

#[test]
fn a_slower_game_respawns_as_soon_as_a_quick_one() {
    let (_home, mut window) = playing(SPIKES, "game_speed = 50");
    window.send_key(Key::Right, Some(crate::host::fake::PLAIN));
    while window.rumbles == 0 {
        window.frames(1);
    }
    let clock = |window: &Window| {
        window.line_with("0:0").unwrap()[2..]
            .parse::<f64>()
            .unwrap()
    };
    let at_death = clock(&window);
    window.frames(24);
    assert!((clock(&window) - at_death - 0.4).abs() < 0.02);
}

#[test]
fn a_level_of_the_game_plays_an_input_file_and_keeps_no_record_of_it() {
    let home = Home::with(&[]);
    let par = Inputs::parse("", CAMPAIGN[6].routes()[0]).unwrap();
    let seconds = f64::from(par.ticks()) / 60.0;
    let mut window = Window::new(home.shell(Destination::BuiltIn {
        name: "2.3".into(),
        replay: Some(par),
        ghost: None,
    }));
    window.wait_for("0:01");
    window.wait(seconds);
    drop(window);
    assert!(!home.read("progress.toml").contains("2-3"));
}

/// Finishes the last level, and turns the page to the epilogue.
fn in_the_epilogue(game_speed: u8) -> (Home, Window) {
    let (last, earlier) = CAMPAIGN.split_last().unwrap();
    let skipped: Vec<_> = earlier.iter().map(|entry| entry.id).collect();
    let progress = format!("format = 3\nskipped = {skipped:?}");
    let settings = format!("format = 3\ngame_speed = {game_speed}");
    let home = Home::with(&[("progress.toml", &progress), ("settings.toml", &settings)]);
    let mut window = home.game();
    // `Window::play` needs each frame to be one tick.
    window.frame_seconds *= 100.0 / f64::from(game_speed);
    window.press(Key::Enter);
    window.wait_for(&last.label());
    let route = format!("levels/routes/{}.steady.inputs", last.id);
    window.play(&Inputs::load(route).unwrap());
    window.click_on("Turn the page");
    window.wait_for("Saturday.");
    window.wait(1.0);
    (home, window)
}

fn way_through_the_epilogue() -> Inputs {
    let over_the_lambda = "176,R 27,R,J 1,R 24,L,J 4,L 24,R,J 6,R 30,R,J 42,R";
    let onto_the_minus_and_home = "20,R,J 200,R 25,R,J 480,R";
    inputs(&format!("{over_the_lambda} {onto_the_minus_and_home}"))
}

#[test]
fn the_last_level_leads_to_the_epilogue_and_that_to_a_page_of_the_players_own_play() {
    let (_home, mut window) = in_the_epilogue(100);
    window.play(&way_through_the_epilogue());
    window.wait_for("Show your working");
    window.assert_shows("5.4   0:");
}

#[test]
fn a_slower_game_is_slower_in_the_epilogue_too() {
    // At full speed each of these frames would be two ticks, and the jumps would be mistimed.
    let (_home, mut window) = in_the_epilogue(50);
    window.play(&way_through_the_epilogue());
    window.wait_for("Show your working");
}
