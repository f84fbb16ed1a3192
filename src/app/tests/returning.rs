//! The reasons to come back to a level, and the ways out of a bad spot in one.

use super::*;
use crate::game::tally::stopwatch;
use crate::level::campaign::{CAMPAIGN, Entry, PROOFS};
use crate::save::progress::Mark;
use crate::sim::Inputs;

const PIT: &str = "name = 'Mine'\nmap = '''\n.P.C........G.\n#####....#####\n#####....#####\n\
                   #####....#####\n#####....#####\n#####^^^^#####\n##############'''";
const UNLOCKED: (&str, &str) = ("settings.toml", "format = 2\nunlock_all = true");

fn route(entry: &Entry, index: usize) -> Inputs {
    Inputs::parse("", entry.routes()[index]).unwrap()
}

#[test]
fn a_pit_that_does_not_kill_is_left_by_the_key_or_the_pause_card() {
    let ways_out: [fn(&mut Window); 2] = [
        |window| window.press(Key::Q),
        |window| {
            window.press(Key::Escape);
            window.click_on("Back to the flag");
        },
    ];
    for way_out in ways_out {
        let settings = ("settings.toml", "format = 2\nhazards_kill = false");
        let home = Home::with(&[("levels/mine.toml", PIT), settings]);
        let mut window = home.game();
        window.open_own_level("Mine");
        window.hold(Key::Right, 2.0);
        way_out(&mut window);
        window.wait(1.0);
        window.play(&Inputs::parse("", "10,R\n25,R,J\n50,R").unwrap());
        window.assert_shows("1 blot");
    }
}

#[test]
fn another_jump_is_given_only_after_a_warning() {
    let home = Home::with(&[]);
    let mut window = home.game();
    window.click_on("Play");
    window.press(Key::Tab);
    assert!(window.shows("keeps no time and no stars") && !window.shows("jump: "));
    window.wait(5.0);
    window.press(Key::Tab);
    assert!(!window.shows("jump: "));
    window.press(Key::Tab);
    window.assert_shows("jump: ");
}

#[test]
fn contents_opens_where_the_player_last_was() {
    let home = Home::with(&[UNLOCKED]);
    let mut window = home.game();
    window.click_on("Contents");
    window.click_on(PROOFS[7].title());
    drop(window);
    let mut window = home.game();
    window.click_on("Contents");
    window.press(Key::Enter);
    assert!(window.shows(PROOFS[7].title()) && !window.shows("Contents"));
}

#[test]
fn marks_are_for_one_run_and_outlast_a_worse_one() {
    let level = "name = 'Mine'\nmap = '''\no.P..o....G\n.##########'''";
    let home = Home::with(&[("levels/mine.toml", level)]);
    let marks_after = |inputs: &str| {
        let mut window = home.game();
        window.open_own_level("Mine");
        window.play(&Inputs::parse("", inputs).unwrap());
        drop(window);
        let runs = home.progress().levels.remove("own/mine.toml").unwrap().best;
        Vec::from_iter(runs.into_values().next().unwrap().marks)
    };
    assert_eq!(marks_after("40,L\n80\n80,R"), [Mark::AllStars]);
    assert_eq!(marks_after("80,R"), [Mark::NoDeaths, Mark::AllStars]);
}

#[test]
fn stars_open_a_proof_and_a_death_restarts_it_at_once() {
    let home = Home::with(&[]);
    let open = |stars: &str| {
        let levels = format!(
            "[levels.1-1-first-steps]\nstars = [0, 1, 2]\n[levels.1-2-amplitude]\nstars = [{stars}]"
        );
        home.write("progress.toml", format!("format = 1\n{levels}"));
        let mut window = home.game();
        window.click_on("Contents");
        window.click_on(PROOFS[0].title());
        window
    };
    open("").assert_shows("It opens at 4 of this chapter's stars. You have 3.");
    let mut window = open("1");
    window.hold(Key::Right, 0.4);
    window.wait(0.6);
    window.assert_shows("try 2");
    window.play(&route(&PROOFS[0], 1));
    window.find(&stopwatch(route(&PROOFS[0], 1).ticks()));
    window.assert_shows("1 blot");
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn a_run_from_cover_to_cover_keeps_its_splits() {
    let home = Home::with(&[UNLOCKED]);
    let (mut window, mut splits) = (home.game(), Vec::new());
    window.click_on("Contents");
    window.click_on("Cover to cover");
    for par in CAMPAIGN.iter().map(|entry| route(entry, 0)) {
        window.play(&par);
        splits.push(splits.last().unwrap_or(&0) + par.ticks());
    }
    splits
        .iter()
        .for_each(|ticks| _ = window.find(&stopwatch(*ticks)));
    drop(window);
    assert_eq!(
        Vec::from_iter(home.progress().book_runs.into_values()),
        [splits]
    );
}

#[test]
fn a_saved_run_is_raced_by_a_friend_and_one_that_does_not_fit_is_refused() {
    let (home, [par, steady]) = (
        Home::with(&[]),
        [0, 2].map(|index| route(&CAMPAIGN[0], index)),
    );
    let mut window = home.game();
    window.click_on("Play");
    window.play(&steady);
    window.click_on("Save this run");

    let (friend, ghost) = (
        Home::with(&[]),
        Some(home.path("runs/1-1-first-steps.inputs")),
    );
    let race = |name: &str| Destination::BuiltIn {
        replay: None,
        name: name.into(),
        ghost: ghost.clone(),
    };
    let mut window = Window::new(friend.shell(race("1.1")));
    window.play(&par);
    window.find(&format!(
        "−{:.2}",
        f64::from(steady.ticks() - par.ticks()) / 60.0
    ));

    let refusal = screen_for(race("1.3"), &Store::open(Folders::all_in(friend.0.path())));
    assert!(
        refusal
            .err()
            .unwrap()
            .to_string()
            .contains("does not reach the goal")
    );
}
