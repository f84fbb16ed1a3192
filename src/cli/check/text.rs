//! What `check` says of each level, in words.

use super::Checked;
use crate::cli::arguments::Check;
use crate::level::Level;
use crate::search::{Difficulty, Findings, Skill, TrapReport, Verdict};
use crate::tick::{milliseconds, seconds};

pub fn describe(checked: &Checked, options: &Check) -> String {
    let Some(findings) = &checked.findings else {
        return "valid".into();
    };
    let level = &checked.stage.level;
    let mut lines = vec![verdict(findings, options.margin)];
    if let Some((name, other)) = &checked.compared {
        lines.extend(side_by_side([
            (&checked.stage.profile.name, findings),
            (name, other),
        ]));
        if options.difficulty || options.traps {
            lines.push("with its own jump:".into());
        } else {
            return lines.join("\n  ");
        }
    }
    match findings.difficulty() {
        Some(rated) => lines.extend(difficulty(rated)),
        None if options.difficulty && findings.route.is_some() => {
            lines.push("the budget ran out before it was rated; --budget raises it".into());
        }
        None => {}
    }
    lines.extend(findings.medals.as_ref().map(|medals| {
        let [gold, silver, bronze] = medals.times().map(seconds);
        format!("medals: gold {gold:.1} s, silver {silver:.1} s, bronze {bronze:.1} s")
    }));
    lines.extend(findings.closest.map(|(at, distance)| {
        format!(
            "closest point reached: {:.1}, {:.1}, which is {distance:.1} tiles from the goal",
            at.x, at.y
        )
    }));
    lines.extend(
        findings
            .blocked
            .map(|at| format!("the way is blocked at {:.1}, {:.1}", at.x, at.y)),
    );
    for (name, reached) in [
        ("stars", &findings.stars),
        ("checkpoints", &findings.checkpoints),
    ] {
        let count = reached.iter().filter(|it| **it).count();
        lines.extend(
            reached
                .first()
                .map(|_| format!("{name} reached: {count} of {}", reached.len())),
        );
    }
    let within = if findings.is_cut_short {
        " within the budget"
    } else {
        ""
    };
    let missed = findings.missed(level);
    lines.extend(
        missed.map(|(kind, at)| format!("not reached{within}: the {kind} at {}, {}", at.x, at.y)),
    );
    if let Some(report) = &findings.traps {
        lines.extend(traps(level, findings, report, options.ways_in.is_some()));
    }
    lines.join("\n  ")
}

fn side_by_side(jumps: [(&String, &Findings); 2]) -> Vec<String> {
    let [own, other] = jumps.map(|(name, _)| name.replace(char::is_control, " "));
    let width = own.chars().count().max(12);
    let mut lines = vec![format!("{:<10}{own:<width$}  {other}", "jump")];
    let [own, other] = jumps.map(|(_, findings)| findings.in_short());
    for (label, (own, other)) in Findings::IN_SHORT.iter().zip(own.iter().zip(other)) {
        lines.push(format!("{label:<10}{own:<width$}  {other}"));
    }
    if let [Some(_), None] = jumps.map(|(_, findings)| findings.route()) {
        lines.push("it loses its route".into());
    }
    lines
}

fn verdict(findings: &Findings, margin: f64) -> String {
    let margin = if margin > 0.0 {
        format!(" with a margin of {margin}%")
    } else {
        String::new()
    };
    match (findings.route(), findings.verdict) {
        (Some(route), _) => {
            format!(
                "route found{margin}: {:.2} s, {} ticks",
                seconds(route.ticks()),
                route.ticks()
            )
        }
        (_, Verdict::NoGoal) => {
            "valid, but no route found: the level has no goal; put a G in the map".into()
        }
        (_, Verdict::OutOfBudget) => {
            format!("no route found{margin}: the search ran out of budget; --budget raises it")
        }
        _ => format!("no route found{margin}: the search ran out of states"),
    }
}

fn difficulty(difficulty: &Difficulty) -> Vec<String> {
    let mut lines = vec![
        difficulty
            .tightest()
            .map_or("easy: nothing needs timing".into(), |it| {
                let (ticks, [x, y]) = (it.window(), it.position());
                let plural = if ticks == 1 { "" } else { "s" };
                let window = format!("{ticks} tick{plural} ({} ms)", milliseconds(ticks));
                format!(
                    "{}: the tightest moment leaves {window} to {} at {x:.1}, {y:.1}",
                    it.grade().name(),
                    it.action
                )
            }),
    ];
    let deaths = Skill::ALL.map(|it| format!("{} {}", it.name(), difficulty.deaths_in_short(it)));
    lines.extend(
        difficulty
            .tightest()
            .map(|_| format!("expected deaths: {}", deaths.join(", "))),
    );
    lines.extend(difficulty.blind_moments().map(|[x, y]| {
        format!("blind at {x:.1}, {y:.1}: the body is committed before its landing shows")
    }));
    lines
}

fn traps(
    level: &Level,
    findings: &Findings,
    report: &TrapReport,
    has_ways_in: bool,
) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, trap) in (1..).zip(&report.traps) {
        let what = match level.checkpoints.contains(&trap.at) {
            true => "the goal cannot be reached from this checkpoint",
            false => "a player here can neither finish nor die",
        };
        lines.push(format!(
            "trap {number} at {:.1}, {:.1}: {what}",
            trap.at.x, trap.at.y
        ));
    }
    if !report.traps.is_empty() && !has_ways_in {
        lines.push(
            "to watch the way in, add --ways-in FOLDER and give a file to `play --inputs`".into(),
        );
    }
    let dead_ends = findings
        .dead_ends(level)
        .filter(|_| findings.route.is_some());
    lines.extend(dead_ends.map(|(kind, at)| {
        format!(
            "no way on to the goal from the {kind} at {}, {}",
            at.x, at.y
        )
    }));
    match report.all_stars.filter(|_| !level.stars.is_empty()) {
        Some(true) => lines.push("one run can take every star and finish".into()),
        Some(false) => lines.push("no run takes every star and finishes".into()),
        None => {}
    }
    if !report.is_complete {
        lines.push(
            "the budget ran out before the search for traps was done; --budget raises it".into(),
        );
    } else if report.traps.is_empty() {
        lines.push("no traps".into());
    }
    lines
}
