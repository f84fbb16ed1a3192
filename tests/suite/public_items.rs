//! A program that uses the library as the first release's docs showed it. Its calls are never
//! edited to make it compile.

use jumpnote::{
    Buttons, Diagnostic, Error, Event, Events, Findings, Inputs, Level, Measurements, Profile,
    Search, Simulation, State, TICK_RATE, Verdict,
};

const LEVEL: &str = "name = 'Hop'\nmap = '''\nP.o.C..G\n########'''";

#[test]
fn files_load_and_say_what_is_wrong() -> Result<(), Error> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");
    let level: Level = Level::load(format!("{folder}/format-1/home/levels/drawn.toml"))?;
    let warnings: &[Diagnostic] = level.warnings();
    assert_eq!((level.name(), warnings[0].is_error()), ("drawn", false));
    assert_eq!(
        Level::load(format!("{folder}/maps/convention.tmx"))?.name(),
        "convention"
    );

    let profile: Profile = Profile::load(format!("{folder}/format-1/home/jumps/my-jump.toml"))?;
    assert_eq!(Profile::parse("my-jump.toml", &profile.to_toml())?, profile);
    assert_eq!(
        (profile.name(), level.profile().ok()),
        ("my-jump", Profile::preset("standard"))
    );

    let inputs = Inputs::load(format!(
        "{folder}/format-1/campaign/routes/1-1-first-steps.inputs"
    ))?;
    assert_eq!(
        inputs.iter().collect::<Inputs>(),
        Inputs::parse("", &inputs.to_string())?
    );

    let error: Error = Level::parse("bad.toml", "map = 'P?'").err().unwrap();
    let first: &Diagnostic = &error.diagnostics()[0];
    let place: (Option<&str>, Option<(usize, usize)>) = (first.file(), first.position());
    assert_eq!(place, (Some("bad.toml"), Some((1, 9))));
    assert!(first.message().contains('?') && first.help().contains('#'));
    Ok(())
}

#[test]
fn a_level_is_stepped() -> Result<(), Error> {
    let (level, profile) = (Level::parse("hop.toml", LEVEL)?, Profile::default());
    let rules = Simulation::new(&level, &profile);
    let mut state: State = rules.start_at([0.5, 1.0])?;
    assert_eq!(state, rules.start());
    let (position, velocity): ([f64; 2], [f64; 2]) = (state.position(), state.velocity());
    assert!((position[1] - 1.0).abs() < 1e-6 && velocity == [0.0; 2] && state.is_grounded());

    let mut seen: Vec<Event> = Vec::new();
    while !state.is_finished() && !state.is_dead() {
        let events: Events = rules.step(&mut state, Buttons::RIGHT);
        assert_eq!(events.is_empty(), events.iter().next().is_none());
        seen.extend(events.iter().filter(|event| events.contains(*event)));
    }
    assert_eq!(seen, [Event::Star, Event::Checkpoint, Event::Goal]);
    let counts: [u32; 3] = [state.stars_taken(), state.ticks(), TICK_RATE];
    assert_eq!(counts, [1, 45, 60]);

    let held = Buttons::NONE | Buttons::LEFT | Buttons::UP | Buttons::DOWN | Buttons::JUMP;
    assert!(held.holds(Buttons::JUMP) && !held.holds(Buttons::RIGHT));
    Ok(())
}

#[test]
fn a_level_is_searched() -> Result<(), Error> {
    let (level, profile) = (Level::parse("hop.toml", LEVEL)?, Profile::default());
    let rules = Simulation::new(&level, &profile);
    let findings: Findings = Search::default().with_budget(1_000_000_u64).run(&rules);
    let route: Option<&Inputs> = findings.route();
    let reached: [&[bool]; 2] = [findings.stars_reached(), findings.checkpoints_reached()];
    assert_eq!(
        (route.map(Inputs::ticks), reached),
        (Some(45), [&[true][..]; 2])
    );
    let verdicts = [
        Verdict::Found,
        Verdict::OutOfStates,
        Verdict::OutOfBudget,
        Verdict::NoGoal,
    ];
    assert_eq!(
        verdicts.map(|verdict| verdict == findings.verdict()),
        [true, false, false, false]
    );
    Ok(())
}

#[test]
fn a_jump_is_measured() -> Result<(), Error> {
    let jump = Measurements::of(&Profile::load("memo-sine")?)?;
    let ticks: [u32; 3] = [jump.rise_ticks, jump.fall_ticks, jump.air_ticks];
    let figures: [f64; 5] = [
        jump.hz,
        jump.apex,
        jump.tap_height,
        jump.landing_speed,
        jump.true_gravity,
    ];
    assert_eq!(
        (ticks, figures),
        ([20, 10, 30], [60.0, 3.0, 3.0, 30.0, 200.0])
    );
    let far: [Option<f64>; 4] = [
        jump.widest_gap,
        jump.highest_ledge,
        jump.time_to_full_speed,
        jump.stopping_distance,
    ];
    assert!(far.iter().all(Option::is_some));
    let (name, heights): (String, [Vec<f64>; 2]) = (jump.name, [jump.heights, jump.tap_heights]);
    assert_eq!(
        (name.as_str(), heights.map(|heights| heights.len())),
        ("memo-sine", [31, 31])
    );
    Ok(())
}
