//! How long the route search takes, and loading: `cargo bench --bench search -- [PART...]`.
//!
//! With `JUMPNOTE_PEER` naming another build of the program, the `check` part times that too.

mod common;

use std::path::Path;
use std::process::Command;

use common::{forms, levels_in, measured, quantile, run_on};
use jumpnote::internals::{first_death_map, plain_check, verdict_after_edit};
use jumpnote::{Inputs, Level, Search, Simulation};

/// The levels of the first release, which never change.
const CAMPAIGN: &str = "tests/format-1/campaign";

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
    let rows: Vec<String> = (0..24)
        .rev()
        .map(|y| (0..width).map(|x| glyph(x, y)).collect())
        .collect();
    format!("map = '''\n{}\n'''\n{tables}", rows.join("\n"))
}

/// The quickest of a few runs of `check`, in seconds.
fn time_check(program: &Path, level: &Path) -> f64 {
    let once = || {
        measured(|| {
            Command::new(program)
                .arg("check")
                .arg(level)
                .output()
                .unwrap()
        })
        .1
    };
    let first = once();
    (0..if first < 1.0 { 2 } else { 0 })
        .map(|_| once())
        .fold(first, f64::min)
}

fn check() {
    let own = Path::new(env!("CARGO_BIN_EXE_jumpnote"));
    let peer = std::env::var_os("JUMPNOTE_PEER");
    let row = |label: &str, [own, peer]: [f64; 2]| {
        println!(
            "{label:<28}{own:>8.3} s{peer:>8.3} s for the peer{:>7.2}",
            own / peer
        );
    };
    let time = |level: &Path| {
        let peer = peer
            .as_ref()
            .map_or(f64::NAN, |peer| time_check(peer.as_ref(), level));
        let seconds = [time_check(own, level), peer];
        row(&level.file_stem().unwrap().to_string_lossy(), seconds);
        seconds
    };
    let times: Vec<_> = levels_in(CAMPAIGN)
        .iter()
        .map(|(level, _)| time(level))
        .collect();
    row(
        "the whole campaign",
        [0, 1].map(|side| times.iter().map(|pair| pair[side]).sum()),
    );
    time(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/search/walled-off.toml"));
}

fn ask_of(campaign: &str, search: Search) {
    let ask = |(path, route): &(std::path::PathBuf, _)| {
        let level = Level::load(path).unwrap();
        let profile = level.profile().unwrap();
        let (findings, seconds, megabytes) =
            measured(|| search.run(&Simulation::new(&level, &profile)));
        let ticks = [
            findings.route().unwrap().ticks(),
            Inputs::load(route).unwrap().ticks(),
        ];
        let traps = findings.trap_report().map(|report| {
            format!(
                "{} traps, complete: {}",
                report.traps().len(),
                report.is_complete()
            )
        });
        println!(
            "{:<28}{seconds:>8.2} s{megabytes:>6.0} MB   {}",
            path.file_stem().unwrap().to_string_lossy(),
            traps.unwrap_or(format!(
                "{} ticks, for the stored route's {}",
                ticks[0], ticks[1]
            ))
        );
        (seconds, megabytes)
    };
    let (mut times, mut sizes): (Vec<_>, Vec<_>) = levels_in(campaign).iter().map(ask).unzip();
    let [median, longest] = [0.5, 1.0].map(|share| quantile(&mut times, share));
    println!(
        "median {median:.2} s, longest {longest:.1} s, most {:.0} MB",
        quantile(&mut sizes, 1.0)
    );
}

/// What a plain `check` asks of each level, of two copies of it joined end to end, and of
/// ten, or as many as the format allows.
fn tenfold() {
    for (name, form) in forms().into_iter().take(20) {
        let form = form.with_way_onward();
        let fits =
            |copies: &usize| Level::parse("", &form.clone().repeated(*copies).text()).is_ok();
        let most = (1..=10).rfind(fits).unwrap();
        print!("{name:<26}");
        for copies in [1, 2, most] {
            let (findings, seconds, megabytes) =
                run_on(&form.clone().repeated(copies), plain_check());
            if findings.route().is_none() {
                print!("{copies:>4}× no route: {:?}", findings.verdict());
                break;
            }
            let stars = findings.stars_reached();
            let missed = stars.iter().filter(|is_reached| !**is_reached).count();
            print!("{copies:>4}×{seconds:>6.2} s{megabytes:>4.0} MB, {missed} stars missed");
            let report = findings.trap_report().unwrap();
            if !report.traps().is_empty() {
                print!(", {} traps", report.traps().len());
            }
            if !report.is_complete() {
                print!(", not all searched for traps");
            }
        }
        println!();
    }
}

/// On two cores, the window leaves one for its frames.
fn one_core() -> rayon::ThreadPool {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(1);
    builder.build().unwrap()
}

/// From an edit of each campaign level that leaves its route whole, to the first map of deaths.
fn death_map() {
    let pool = one_core();
    let mut times = Vec::new();
    for (name, form) in forms() {
        let text = form.text();
        let (findings, ..) = run_on(&form, Search::default());
        let (players, seconds, _) =
            pool.install(|| measured(|| first_death_map(&text, findings.route())));
        println!("{name:<26}{seconds:>6.2} s, {} players", players.unwrap());
        times.push(seconds);
    }
    let [median, longest] = [0.5, 1.0].map(|share| quantile(&mut times, share));
    println!("median {median:.2} s, longest {longest:.2} s");
}

/// Each edit flips a cell near the ground, and is kept unless it leaves no route.
fn edit() {
    let (mut text, mut random) = (gaps_and_steps(160, true, true), fastrand::Rng::with_seed(1));
    let pool = one_core();
    let (mut route, mut times, mut rerouted) =
        (verdict_after_edit(&text, None), Vec::new(), Vec::new());
    for _ in 0..200 {
        let at = "map = '''\n".len() + random.usize(12..22) * 161 + random.usize(4..156);
        let mut edited = text.clone();
        edited.replace_range(at..=at, if &text[at..=at] == "#" { "." } else { "#" });
        let (found, seconds, _) =
            pool.install(|| measured(|| verdict_after_edit(&edited, route.as_ref())));
        times.push(seconds * 1e3);
        rerouted.extend((found != route).then_some(seconds * 1e3));
        if found.is_some() {
            (text, route) = (edited, found);
        }
    }
    for (label, times) in [
        ("all", &mut times),
        ("those that broke the last route", &mut rerouted),
    ] {
        let [median, slow] = [0.5, 0.9].map(|share| quantile(times, share));
        println!(
            "{} edits, {label}: median {median:.1} ms, nine in ten within {slow:.1} ms",
            times.len()
        );
    }
}

fn scale() {
    for (has_platforms, kind) in [(false, "gaps and steps"), (true, "with platforms")] {
        for (width, has_route) in [(160, true), (1600, true), (160, false)] {
            let level =
                Level::parse("bench", &gaps_and_steps(width, has_route, has_platforms)).unwrap();
            let profile = level.profile().unwrap();
            let (findings, seconds, megabytes) =
                measured(|| Search::default().run(&Simulation::new(&level, &profile)));
            let label = format!("{kind}, {width} × 24");
            println!(
                "{label:<28}{:>9.1} ms{megabytes:>7.1} MB   {:?}",
                seconds * 1e3,
                findings.verdict()
            );
        }
    }
}

fn main() {
    let parts: [(&str, fn()); 8] = [
        ("check", check),
        ("traps", || ask_of(CAMPAIGN, Search::default().with_traps())),
        ("fastest", || {
            ask_of(CAMPAIGN, Search::default().with_fastest())
        }),
        ("tenfold", tenfold),
        ("edit", edit),
        ("death-map", death_map),
        ("scale", scale),
        ("load", load),
    ];
    let is_named = |name: &str| std::env::args().any(|argument| argument == name);
    let is_any_named = parts.iter().any(|(name, _)| is_named(name));
    for (name, part) in parts
        .into_iter()
        .filter(|(name, _)| is_named(name) || !is_any_named)
    {
        println!("\n{name}");
        part();
    }
}

/// Maps of random tiles, and last a checkerboard, which has the most edges.
fn load() {
    for (width, height) in [(200, 100), (1000, 200), (4000, 500), (4096, 488)] {
        let mut random = fastrand::Rng::with_seed(1);
        let mut glyph = |x: usize, y: usize| match width {
            4096 => ['#', '.'][(x + y) % 2],
            _ => char::from(random.choice(*b"#.#./\\=^...").unwrap()),
        };
        let rows = (1..height).map(|y| (0..width).map(|x| glyph(x, y)).collect::<String>());
        let text = format!("map = '''\nP\n{}'''", rows.collect::<Vec<_>>().join("\n"));
        let (_, seconds, megabytes) = measured(|| Level::parse("bench", &text).unwrap());
        println!(
            "{:<36}{:>9.1} ms{megabytes:>7.1} MB",
            format!("{width} × {height}"),
            seconds * 1e3
        );
    }
}
