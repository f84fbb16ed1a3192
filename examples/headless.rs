//! Steps the game with no window: `cargo run --example headless --no-default-features`.

use jumpnote::{Error, Level, Measurements, Search, Simulation};

const LEVEL: &str = "
map = '''
..........o.......
.................G
.P...^^........###
##########....####
'''";

fn main() -> Result<(), Error> {
    let level = Level::parse("example.toml", LEVEL)?;
    let profile = level.profile()?;
    println!(
        "`{}` jumps {} tiles high",
        profile.name(),
        Measurements::of(&profile)?.apex
    );

    let rules = Simulation::new(&level, &profile);
    let findings = Search::default().run(&rules);
    let Some(route) = findings.route() else {
        println!("no route found: {:?}", findings.verdict());
        return Ok(());
    };

    let mut state = rules.start();
    for buttons in route.iter() {
        let events = rules.step(&mut state, buttons);
        if !events.is_empty() {
            let [x, y] = state.position();
            println!("tick {:3}: {events} at {x:.2}, {y:.2}", state.ticks());
        }
    }
    Ok(())
}
