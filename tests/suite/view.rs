//! Drawing from the library, and states that are moved between levels.

use jumpnote::{Buttons, Inputs, Level, Motion, Profile, Search, Simulation, State, Thing};

const LEVEL: &str = "map = '''\n.....=....\n.Po.^.C..G\n#######%##'''
platform = { path = [[2, 5], [8, 5]], speed = 3 }";

#[test]
fn the_view_shows_the_level_as_it_is_now() {
    let (level, profile) = (Level::parse("", LEVEL).unwrap(), Profile::default());
    let rules = Simulation::new(&level, &profile);
    let points = |state: &State, thing| -> Vec<_> {
        let shapes = rules.shapes(state, [[-1.0, -1.0], [11.0, 9.0]]).into_iter();
        shapes
            .filter(|shape| shape.thing == thing)
            .flat_map(|shape| shape.points)
            .collect()
    };
    let mut state = rules.start();
    assert!(points(&state, Thing::Ground).contains(&[7.0, 1.0]));
    assert!(points(&state, Thing::PencilGround).contains(&[8.0, 0.0]));
    assert_eq!(
        (points(&state, Thing::Star).len(), state.motion()),
        (5, Motion::Grounded)
    );

    for buttons in Inputs::parse("", "12,R\n8,L,J").unwrap().iter() {
        rules.step(&mut state, buttons);
    }
    assert_eq!((state.motion(), state.faces_left()), (Motion::Rising, true));
    assert!(points(&state, Thing::Star).is_empty());
    let left = points(&state, Thing::Platform)
        .iter()
        .map(|point| point[0])
        .fold(f64::MAX, f64::min);
    assert!(
        (left - 1.5).abs() < 1e-9,
        "it is 3 wide, and has gone a tile: {left}"
    );
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn a_state_from_any_level_can_be_stepped_drawn_and_searched_in_any_other() {
    let root = env!("CARGO_MANIFEST_DIR");
    let names = [
        "2-2-spring-tide",
        "3-4-error-term",
        "4-4-relaxation",
        "5-4-quod-erat",
    ];
    let mut levels =
        Vec::from(names.map(|name| Level::load(format!("{root}/levels/{name}.toml")).unwrap()));
    levels.push(Level::parse("", "map = 'P.G'").unwrap());
    let (profile, mut random) = (
        Profile::load("inertia").unwrap(),
        fastrand::Rng::with_seed(1),
    );
    let choices = [
        Buttons::NONE,
        Buttons::JUMP | Buttons::RIGHT,
        Buttons::LEFT,
        Buttons::UP,
    ];
    for (name, home) in names.iter().zip(&levels) {
        let rules = Simulation::new(home, &profile);
        let mut state = rules.start();
        for buttons in Inputs::load(format!("{root}/levels/routes/{name}.inputs"))
            .unwrap()
            .iter()
        {
            rules.step(&mut state, buttons);
            let other = Simulation::new(&levels[random.usize(..levels.len())], &profile);
            let mut visitor = state.clone();
            assert!(!other.shapes(&visitor, [[0.0; 2], [300.0; 2]]).is_empty());
            if state.ticks().is_multiple_of(97) {
                Search::default()
                    .with_budget(5_000)
                    .run_from(&other, &visitor);
            }
            (0..40).for_each(|_| _ = other.step(&mut visitor, random.choice(choices).unwrap()));
            assert!(
                visitor
                    .position()
                    .iter()
                    .all(|coordinate| coordinate.is_finite())
            );
        }
    }
}
