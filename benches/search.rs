//! How long the route search takes, and loading: `cargo bench --bench search`.

mod common;

use common::{campaign, measured, quantile};
use jumpnote::{Level, Profile, Search, Simulation};

/// A level 24 tiles high of gaps and steps. A wall before the goal leaves it with no route.
fn gaps_and_steps(width: usize, has_route: bool, has_platforms: bool) -> String {
    let (mut random, mut tables) = (fastrand::Rng::with_seed(4), String::new());
    let (mut heights, mut height) = (vec![4; 8], 4);
    while heights.len() < width - 24 {
        // Every fourth gap is too wide to jump, if there are platforms to cross by.
        if has_platforms && heights.len() % 40 > 27 {
            let x = heights.len();
            tables += &format!(
                "[[platform]]\npath = [[{}, {height}], [{}, {height}]]\nspeed = 3\n",
                x + 2,
                x + 10
            );
            heights.extend([0; 12]);
        } else {
            heights.extend(vec![0; random.usize(0..5)]);
            height = (height + random.usize(0..5)).saturating_sub(2).clamp(2, 12);
        }
        heights.extend(vec![height; random.usize(3..8)]);
    }
    heights.resize(width, height);
    heights[width - 5] = if has_route { height } else { 24 };
    let glyph = |x: usize, y: usize| match heights[x] {
        top if y < top => '#',
        top if y == top && x == 2 => 'P',
        top if y == top && x == width - 2 => 'G',
        _ => '.',
    };
    let rows: Vec<String> =
        (0..24).rev().map(|y| (0..width).map(|x| glyph(x, y)).collect()).collect();
    format!("map = '''\n{}\n'''\n{tables}", rows.join("\n"))
}

/// Prints the quickest of a few searches, and returns its seconds.
fn search(label: &str, level: &Level) -> f64 {
    let profile = level.profile().unwrap_or_else(|_| Profile::default());
    let once = || measured(|| Search::default().run(&Simulation::new(level, &profile)));
    let (findings, first, megabytes) = once();
    let seconds = (0..if first < 0.3 { 4 } else { 0 }).map(|_| once().1).fold(first, f64::min);
    let outcome = findings.route().map_or(format!("{:?}", findings.verdict()), |route| {
        format!("{:.1} s route", f64::from(route.ticks()) / 60.0)
    });
    println!("{label:<36}{:>9.1} ms{megabytes:>7.1} MB   {outcome}", seconds * 1e3);
    seconds
}

fn main() {
    for (has_platforms, kind) in [(false, "gaps and steps"), (true, "with platforms")] {
        let level = |width, has_route| {
            Level::parse("bench", &gaps_and_steps(width, has_route, has_platforms)).unwrap()
        };
        let short = search(&format!("{kind}, 160 × 24"), &level(160, true));
        let long = search(&format!("{kind}, 1600 × 24"), &level(1600, true));
        println!("  ten times as long takes {:.1} times the time", long / short);
        search(&format!("{kind}, 160 × 24, no route"), &level(160, false));
    }

    println!("\nThe campaign, with every star and checkpoint:");
    let mut times: Vec<_> = campaign()
        .iter()
        .map(|(path, _)| {
            search(&path.file_stem().unwrap().to_string_lossy(), &Level::load(path).unwrap())
        })
        .collect();
    println!(
        "  median {:.3} s, longest {:.3} s",
        quantile(&mut times, 0.5),
        quantile(&mut times, 1.0)
    );

    println!("\nLoading a map of random tiles, the worst kind:");
    for (width, height) in [(200, 100), (1000, 200), (4000, 500)] {
        let mut random = fastrand::Rng::with_seed(1);
        let rows = (1..height).map(|_| {
            (0..width)
                .map(|_| random.choice("#.#./\\=^...".chars().collect::<Vec<_>>()).unwrap())
                .collect::<String>()
        });
        let text = format!("map = '''\nP\n{}'''", rows.collect::<Vec<_>>().join("\n"));
        let (_, seconds, megabytes) = measured(|| Level::parse("bench", &text).unwrap());
        println!(
            "{:<36}{:>9.1} ms{megabytes:>7.1} MB",
            format!("{width} × {height}"),
            seconds * 1e3
        );
    }
}
