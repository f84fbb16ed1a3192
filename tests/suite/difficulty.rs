//! How hard a level is for a person. `brute_force` checks the same figures another way.

use jumpnote::{Difficulty, Search, Simulation, Skill};

use crate::brute_force::{joint_window, window};
use crate::desk::Desk;
use crate::scene::{Scene, map};

pub fn gap(width: usize) -> Scene {
    let (run_up, landing) = ("#".repeat(14), "#".repeat(14));
    map(&format!(
        ".P{}G\n{run_up}{}{landing}",
        ".".repeat(24 + width),
        ".".repeat(width)
    ))
}

impl Scene {
    /// With the ticks of the route, which has been replayed.
    pub fn rated(&self) -> (Difficulty, u32) {
        let (level, profile) = self.load();
        let rules = Simulation::new(&level, &profile);
        let findings = Search::default().with_difficulty().run(&rules);
        let (route, mut state) = (findings.route().unwrap(), rules.start());
        assert!(route.iter().all(|buttons| {
            !rules
                .step(&mut state, buttons)
                .contains(jumpnote::Event::Die)
        }));
        assert!(state.is_finished());
        (findings.difficulty().unwrap().clone(), route.ticks())
    }

    pub fn tightest(&self) -> Option<u32> {
        self.rated().0.tightest().map(|moment| moment.window())
    }

    fn novice_deaths(&self) -> f64 {
        self.rated().0.deaths(Skill::Novice)
    }
}

#[test]
fn a_gap_leaves_as_many_ticks_as_a_jump_has_to_spare() {
    for (width, window) in [(3, 30), (5, 17), (6, 10), (7, 4)] {
        let (difficulty, ticks) = gap(width).rated();
        let [moment] = difficulty.moments() else {
            panic!("{difficulty:?}")
        };
        assert!(moment.window().abs_diff(window) <= 1, "{width}: {moment:?}");
        assert!(
            (11.0..15.0).contains(&moment.position()[0]),
            "{width}: {moment:?}"
        );
        assert!(
            f64::from(ticks) < (26 + width) as f64 / 9.0 * 60.0,
            "it dawdles: {ticks}"
        );
    }
}

#[test]
fn a_wider_gap_or_less_coyote_time_never_rates_easier() {
    let floor = |right: f64| {
        map(".P............................G\n############").block([right, 0.0], [31.0, 1.0])
    };
    let gaps = (4..=28).map(|quarters| floor(12.0 + f64::from(quarters) / 4.0));
    let coyotes = (0..=9)
        .rev()
        .map(|ticks| gap(6).tuned(&format!("assist.coyote = {}", f64::from(ticks) / 60.0)));
    for scenes in [gaps.collect::<Vec<_>>(), coyotes.collect()] {
        let rate = |scene: &Scene| (scene.tightest().unwrap(), scene.novice_deaths());
        let ratings: Vec<_> = scenes.iter().map(rate).collect();
        assert!(
            ratings.is_sorted_by(|a, b| a.0 >= b.0 && a.1 <= b.1 + 1e-9),
            "{ratings:?}"
        );
        assert!(ratings[0].0 > ratings[ratings.len() - 1].0 + 6);
    }
}

#[test]
fn a_low_roof_is_hard_though_it_passes_any_margin() {
    let (difficulty, _) = Scene::of(include_str!("../search/low-roof.toml")).rated();
    let windows: Vec<_> = difficulty.moments().iter().map(|it| it.window()).collect();
    assert_eq!(windows, [6, 4]);
    assert!(difficulty.deaths(Skill::Novice) > 3.0);
}

#[test]
fn walking_and_climbing_steps_need_no_timing() {
    let stairs =
        "..............G.\n...........#####\n...........#####\n.P.....#########\n################";
    for scene in [map(".P.........G\n############"), map(stairs)] {
        let (difficulty, _) = scene.rated();
        assert!(difficulty.tightest().is_none(), "{difficulty:?}");
        assert_eq!(difficulty.deaths(Skill::Novice), 0.0);
    }
}

#[test]
fn an_easy_way_round_a_hard_jump_makes_a_level_easy() {
    let bridge = gap(7)
        .block([2.0, 3.5], [24.0, 4.0])
        .block([0.0, 1.0], [1.0, 2.0]);
    let stone = gap(7).block([16.0, -1.0], [19.0, 0.5]);
    // It has to go the wrong way first, for longer than the whole of the short way takes.
    let far = map("...................................\n\
                   .....##########################....\n\
                   ...................................\n\
                   ##..................P............G.\n\
                   ########################.......####");
    for scene in [bridge, stone, far] {
        assert!(
            scene.tightest().is_none_or(|window| window >= 18),
            "{:?}",
            scene.rated()
        );
    }
}

#[test]
fn of_two_ways_as_forgiving_it_takes_the_quicker() {
    let both = map(
        "G...............................P..............G\n#########.....#######################.....######",
    );
    assert!(both.rated().1 < 110, "{:?}", both.rated());
}

#[test]
fn a_miss_costs_a_death_only_where_it_kills() {
    let ledge = |pit: &str| {
        map(&format!(
            ".P..................G\n{}\n{}",
            "##########......#####\n##########......#####\n##########=.....#####\n##########......#####",
            pit
        ))
    };
    let (safe, deadly) = (
        ledge("#####################"),
        ledge("##########^^^^^^#####"),
    );
    assert_eq!(safe.tightest(), deadly.tightest());
    assert!(safe.novice_deaths() < 1e-3 && deadly.novice_deaths() > 0.1);
}

#[test]
fn a_checkpoint_spares_what_comes_before_it() {
    let twice = |flag: &str| {
        map(&format!(
            ".P.................{flag}...................G\n##########......##########......########"
        ))
    };
    let once = gap(6).novice_deaths();
    let [with, without] = ["C", "."].map(|flag| twice(flag).novice_deaths());
    assert!((with / (2.0 * once) - 1.0).abs() < 0.25, "{with} {once}");
    assert!(without > with * 1.08, "{without} {with}");
    let [novice, regular, expert] =
        [Skill::Novice, Skill::Regular, Skill::Expert].map(|it| twice("C").rated().0.deaths(it));
    assert!(novice > regular && regular > expert && expert > 0.0);
}

#[test]
fn a_chain_that_needs_each_step_perfect_is_not_forgiving() {
    // Two low jumps that end in a plunge: what the first wastes, the second needs.
    let scene = gap(5).tuned(
        "[jump]; air_jumps = 1; height = 1; gravity = 2000; max_fall_speed = 100; \
         [assist]; release_cut = 0; apex_hang = 0",
    );
    let play = |press, again| vec![(press, "R"), (again, "R,J"), (1, "R"), (150, "R,J")];
    let alone = window(&scene, [40..110, 1..40], play);
    let together = joint_window(&scene, [40..110, 1..40], play);
    assert!(alone > together + 5);
    assert!(scene.tightest().unwrap().abs_diff(together) <= 1);
}

#[test]
fn a_landing_that_the_camera_has_not_shown_is_blind() {
    let drop = |depth: usize| {
        map(&format!(
            ".P\n####{}\n.......G\n^^^^^####^^^^^^",
            "\n.".repeat(depth)
        ))
    };
    let blind = |scene: Scene| scene.rated().0.blind_moments().collect::<Vec<_>>();
    let [[x, y]] = blind(drop(25))[..] else {
        panic!("{:?}", blind(drop(25)))
    };
    assert!(x < 5.0 && y > 27.0);
    assert!(blind(drop(4)).is_empty() && blind(gap(7)).is_empty());
}

#[test]
fn it_is_the_same_on_any_number_of_threads() {
    let scene = Scene::of(include_str!("../format-1/campaign/4-1-then-and-now.toml"));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        format!("{:?}", pool.install(|| scene.rated()))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn check_reports_it_and_gives_that_route() {
    let desk = Desk::with(&[("a.toml", include_str!("../search/gap-7.toml"))]);
    let text = desk.output("check a.toml --difficulty --route a.inputs --svg a.svg");
    assert!(
        text.contains("hard: the tightest moment leaves 4 ticks (67 ms) to jump at 20.0, 0.7"),
        "{text}"
    );
    assert!(desk.read("a.svg").contains(">67 ms<"));

    let json =
        |line| serde_json::from_str::<serde_json::Value>(&desk.output(line)).unwrap()[0].clone();
    let rated = &json("check a.toml --difficulty --json")["difficulty"];
    assert_eq!(
        (&rated["tightest"], &rated["blind"]),
        (&4.into(), &serde_json::json!([]))
    );
    assert!(rated["deaths"]["novice"].as_f64() > rated["deaths"]["expert"].as_f64());
    let trace = desk.output("run a.toml --inputs a.inputs");
    let jumps = trace
        .lines()
        .filter(|row| row.ends_with(",jump"))
        .map(|row| row.split(',').next().unwrap());
    assert!(
        jumps.eq(rated["moments"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["tick"].to_string()))
    );
    assert!(json("check a.toml --json").get("difficulty").is_none());
}

#[test]
fn a_ferry_is_waited_for_whatever_its_phase() {
    for phase in [0.0, 0.25, 0.5, 0.75] {
        let ferry =
            format!("[[platform]]; path = [[15.5, 1], [26.5, 1]]; wait = 3; phase = {phase}");
        assert!(gap(14).with(&ferry).tightest().unwrap() >= 20, "{phase}");
    }
}

#[test]
fn a_shaft_is_no_harder_for_being_taller() {
    for height in [10, 12, 16] {
        let shaft = map(&format!(
            ".....G\n{}#P.####\n#######",
            "#..####\n".repeat(height)
        ));
        assert!(
            shaft.tuned("base = 'inertia'").tightest().unwrap() >= 8,
            "{height}"
        );
    }
}

#[test]
fn a_key_that_can_be_held_from_the_start_needs_no_timing() {
    let chase = map("......P.............G\n#####################");
    let chase = chase.with("[[eraser]]; path = [[3, 1], [40, 1]]; size = [4, 8]; speed = 8.5");
    assert_eq!(chase.tightest(), None);
}
