//! Frame times of the real window:
//! `xvfb-run -s "-screen 0 1280x720x24" cargo bench --bench frames -- [SECONDS]`.
//!
//! With `JUMPNOTE_PEER` naming the last release's program, the two first take turns on one level.
//! It needs xdotool for the editor's row, and reads memory from Linux's /proc.

mod common;

use std::collections::HashMap;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use common::{campaign, hundredfold, quantile, released_campaign};

fn megabytes(game: &Child) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", game.id())).unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| {
        line.strip_prefix("VmRSS:")?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    });
    kilobytes.unwrap_or(f64::NAN) / 1024.0
}

/// Runs the game for `seconds` while `meanwhile` is called over and over, and prints a row. Returns
/// the median milliseconds from one frame to the next, and of our own work in each.
fn watch(
    program: &Path,
    label: &str,
    arguments: &[&Path],
    seconds: f64,
    folder: &Path,
    mut meanwhile: impl FnMut(),
) -> [f64; 2] {
    let log = folder.join("frames.csv");
    let mut game = Command::new(program);
    let mut game = game
        .args(arguments)
        .env("JUMPNOTE_HOME", folder)
        .env("JUMPNOTE_FRAME_LOG", &log)
        .spawn()
        .unwrap();
    let (started, mut memory) = (Instant::now(), Vec::new());
    std::thread::sleep(Duration::from_secs(2));
    while started.elapsed().as_secs_f64() < seconds {
        meanwhile();
        memory.push(megabytes(&game));
    }
    assert!(
        game.try_wait().unwrap().is_none(),
        "the game stopped during \"{label}\""
    );
    game.kill().unwrap();
    game.wait().unwrap();

    let rows = std::fs::read_to_string(&log).expect("the window opened");
    // A later game that never opens its window must not be credited with these frames.
    std::fs::remove_file(log).unwrap();
    let row = |line: &str| {
        line.split_once(',').and_then(|(shown, work)| {
            Some([
                shown.parse::<f64>().ok()? / 1e3,
                work.parse::<f64>().ok()? / 1e3,
            ])
        })
    };
    let frames: Vec<_> = rows.lines().filter_map(row).collect();
    let settled: Vec<_> = frames
        .windows(2)
        .filter(|pair| pair[0][0] > 2000.0)
        .collect();
    let (mut gaps, mut work): (Vec<_>, Vec<_>) = settled
        .iter()
        .map(|pair| (pair[1][0] - pair[0][0], pair[1][1]))
        .unzip();
    let rate = 1e3 * gaps.len() as f64 / gaps.iter().sum::<f64>();
    let [gap, slow_gap, own, slow_own] = [
        quantile(&mut gaps, 0.5),
        quantile(&mut gaps, 0.99),
        quantile(&mut work, 0.5),
        quantile(&mut work, 0.99),
    ];
    let (early, late) = (memory[memory.len() / 5], memory[memory.len() - 1]);
    println!(
        "{label:<28}{rate:>5.0}{gap:>7.1}{slow_gap:>6.1}{own:>7.2}{slow_own:>6.2}{:>8.0}{early:>7.0}{late:>5.0}",
        frames[0][0]
    );
    [gap, own]
}

/// The last release's busiest level, which we draw on our most costly paper.
fn beside_the_peer(own: &Path, peer: &Path, folder: &Path) {
    let released = released_campaign();
    let (level, route) = released
        .iter()
        .find(|(level, _)| level.ends_with("5-3-strange-attractor.toml"))
        .unwrap();
    let ours = folder.join("on-paper.toml");
    let text = std::fs::read_to_string(level).unwrap();
    std::fs::write(&ours, format!("paper = 'midnight'\n{text}")).unwrap();
    let mut ratios = Vec::new();
    for _ in 0..3 {
        let [theirs, ours] =
            [(peer, "the peer", level), (own, "ours", &ours)].map(|(program, label, level)| {
                let arguments = [Path::new("play"), level, Path::new("--inputs"), route];
                watch(program, label, &arguments, 10.0, folder, || {
                    std::thread::sleep(Duration::from_millis(200))
                })[0]
            });
        ratios.push(theirs / ours);
    }
    println!(
        "  {:.2} times as fast as the peer\n",
        quantile(&mut ratios, 0.5)
    );
}

fn main() {
    let seconds = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(30.0);
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let own = Path::new(env!("CARGO_BIN_EXE_jumpnote"));
    let play = |label: &str, level: &Path, route: &Path, seconds| {
        let arguments = [Path::new("play"), level, Path::new("--inputs"), route];
        watch(own, label, &arguments, seconds, folder, || {
            std::thread::sleep(Duration::from_millis(200))
        })
    };
    println!(
        "{:<28}{:>5}{:>13}{:>13}{:>8}{:>12}",
        "", "fps", "frame, ms", "own work", "first", "memory, MB"
    );
    println!(
        "{:<33}{:>7}{:>6}{:>7}{:>6}{:>8}{:>7}{:>5}",
        "", "median", "99%", "median", "99%", "ms", "early", "end"
    );

    if let Some(peer) = std::env::var_os("JUMPNOTE_PEER") {
        beside_the_peer(own, peer.as_ref(), folder);
    }

    // The busiest level is the one whose frames take longest, in a first short look at each of the
    // last eight.
    let looks = campaign().into_iter().skip(12).map(|(level, route)| {
        (
            play(
                &level.file_stem().unwrap().to_string_lossy(),
                &level,
                &route,
                7.0,
            )[0],
            level,
            route,
        )
    });
    let (_, level, route) = looks.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!();
    let name = level.file_stem().unwrap().to_string_lossy();
    play(&name, &level, &route, seconds);

    let (level, route) = released_campaign().swap_remove(12);
    let small = play("4.1 of version 1.1.0", &level, &route, seconds.min(30.0));
    let large_level = folder.join("large.toml");
    let text = hundredfold(&std::fs::read_to_string(&level).unwrap());
    // A level may hold only so many tables of a kind, so the furthest copies go without.
    let mut counts = HashMap::new();
    let kept = text.split_inclusive("\n[[").filter(|table| {
        let count = counts.entry(table.lines().next()).or_insert(0);
        *count += 1;
        *count <= 1024
    });
    std::fs::write(
        &large_level,
        kept.collect::<String>().trim_end_matches("[["),
    )
    .unwrap();
    let large = play(
        "the same, 100 times the size",
        &large_level,
        &route,
        seconds.min(30.0),
    );
    println!(
        "  {:.2} times the frame time, and {:.2} times our own work",
        large[0] / small[0],
        large[1] / small[1]
    );

    let wide = folder.join("wide.toml");
    let hills = |y: usize| {
        (0..1000)
            .map(|x| {
                if (y as f64) < 8.0 + 3.0 * (f64::from(x) / 5.0).sin() {
                    '#'
                } else {
                    '.'
                }
            })
            .collect::<String>()
    };
    let rows: Vec<_> = (0..200)
        .rev()
        .map(|y| {
            if y == 12 {
                format!("..P{}G..", ".".repeat(994))
            } else {
                hills(y)
            }
        })
        .collect();
    std::fs::write(&wide, format!("map = '''\n{}\n'''\n", rows.join("\n"))).unwrap();
    let mut button = ["3", "1"].into_iter().cycle();
    watch(
        own,
        "painting on 1000 × 200",
        &[Path::new("edit"), &wide],
        15.0,
        folder,
        || {
            let button = button.next().unwrap_or("1");
            let moves = (0..60).map(|step| {
                format!(
                    "mousemove {} {} sleep 0.016 ",
                    260 + step * 13,
                    200 + step % 20 * 9
                )
            });
            let stroke = format!(
                "mousemove 260 200 mousedown {button} {}mouseup {button}",
                moves.collect::<String>()
            );
            assert!(
                Command::new("xdotool")
                    .args(stroke.split(' '))
                    .status()
                    .expect("xdotool is installed")
                    .success()
            );
        },
    );
    watch(own, "the title page", &[], 5.0, folder, || {
        std::thread::sleep(Duration::from_millis(200))
    });
}
