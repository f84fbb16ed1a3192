//! What `check` says of each level, in words.

use super::Checked;
use super::gates::has_window;
use crate::cli::arguments::Check;
use crate::file::one_line;
use crate::level::Level;
use crate::search::playtest::{NoRating, Playtest, Results, format_deaths};
use crate::search::{Difficulty, Findings, Moment, Skill, TrapReport, Verdict};
use crate::tick::{milliseconds, seconds};

/// This many of the deadliest places are named.
const NAMED_PLACES: usize = 3;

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
        let has_more_to_say = options.wants_playtest()
            || options.asks_about_stars()
            || findings
                .trap_report()
                .is_some_and(|report| !report.is_complete() || !report.traps().is_empty());
        if !has_more_to_say {
            return lines.join("\n  ");
        }
        lines.push("with its own jump:".into());
    }
    if let Some(played) = &findings.playtest {
        lines.extend(playtest(played));
    }
    if let Some(ticks) = options.min_window
        && has_window(findings, ticks) == Some(false)
    {
        lines.push(format!("that is tighter than --min-window {ticks}"));
    }
    if let Some(medals) = &findings.medals {
        let [gold, silver, bronze] = medals.times().map(seconds);
        lines.push(format!(
            "medals: gold {gold:.1} s, silver {silver:.1} s, bronze {bronze:.1} s"
        ));
    }
    if let Some(at) = findings.blocked {
        lines.push(format!("the way is blocked at {:.1}, {:.1}", at.x, at.y));
    }
    for (name, reached) in [
        ("stars", &findings.stars),
        ("checkpoints", &findings.checkpoints),
    ] {
        if !reached.is_empty() {
            let count = reached.iter().filter(|is_reached| **is_reached).count();
            lines.push(format!("{name} reached: {count} of {}", reached.len()));
        }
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
        lines.extend(traps(level, findings, report, options));
    }
    lines.join("\n  ")
}

fn side_by_side(jumps: [(&String, &Findings); 2]) -> Vec<String> {
    let [own, other] = jumps.map(|(name, _)| one_line(name));
    let width = own.chars().count().max(12);
    let mut lines = vec![format!("{:<10}{own:<width$}  {other}", "jump")];
    let [own, other] = jumps.map(|(_, findings)| findings.summary());
    for (label, (own, other)) in Findings::SUMMARY_HEADINGS.iter().zip(own.iter().zip(other)) {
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

fn playtest(playtest: &Playtest) -> Vec<String> {
    let mut lines = match &playtest.rating {
        Ok(rated) => difficulty(rated),
        Err(cause @ NoRating::OutOfBudget) => {
            vec![format!("not rated: {}; --budget raises it", cause.reason())]
        }
        Err(cause) => vec![format!("not rated: {}", cause.reason())],
    };
    if playtest.rating.is_err() {
        return lines;
    }
    for place in playtest.worst_places().take(NAMED_PLACES) {
        let at = place.at;
        let deaths = format_deaths(place.deaths);
        lines.push(format!(
            "deadly at {:.1}, {:.1} ({}): {deaths} deaths for each novice",
            at.x,
            at.y,
            place.cause.name()
        ));
    }
    lines
}

fn difficulty(difficulty: &Difficulty) -> Vec<String> {
    let deaths = Skill::ALL.map(|skill| {
        format!(
            "{} {}",
            skill.name(),
            format_deaths(difficulty.deaths(skill))
        )
    });
    let mut lines = vec![format!("expected deaths: {}", deaths.join(", "))];
    lines.extend(Skill::ALL.map(|skill| results(skill, &difficulty.results[skill as usize])));
    lines.push(
        difficulty
            .tightest()
            .map_or("no jump needs timing".into(), tightest_moment),
    );
    lines.extend(difficulty.blind_moments().map(|[x, y]| {
        format!("blind at {x:.1}, {y:.1}: the body is committed before its landing shows")
    }));
    lines
}

fn tightest_moment(moment: &Moment) -> String {
    let ticks = moment.window();
    let [x, y] = moment.position();
    let plural = if ticks == 1 { "" } else { "s" };
    let window = format!("{ticks} tick{plural} ({} ms)", milliseconds(ticks));
    format!(
        "{}: the tightest moment leaves {window} to jump at {x:.1}, {y:.1}",
        moment.grade().name()
    )
}

fn results(skill: Skill, results: &Results) -> String {
    let deaths = match results.usual_deaths {
        [_, 0] => "most never die".into(),
        [least, most] => format!("most die {least} to {most} times"),
    };
    let time = results
        .median_ticks
        .map(|ticks| format!(", in {:.1} s", seconds(ticks)));
    let finished = (results.finished_share * 100.0).floor();
    format!(
        "  of {} simulated {}s, {deaths}; {finished}% finish{}",
        results.players,
        skill.name(),
        time.unwrap_or_default()
    )
}

fn traps(level: &Level, findings: &Findings, report: &TrapReport, options: &Check) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, trap) in (1..).zip(&report.traps) {
        let what = if level.checkpoints.contains(&trap.at) {
            "the goal cannot be reached from this checkpoint"
        } else {
            "a player here can neither finish nor die"
        };
        lines.push(format!(
            "trap {number} at {:.1}, {:.1}: {what}",
            trap.at.x, trap.at.y
        ));
    }
    if !report.traps.is_empty() && options.ways_in.is_none() {
        lines.push(
            "to watch the way in, add --ways-in FOLDER and give a file to `play --inputs`".into(),
        );
    }
    if findings.route.is_some() {
        for (kind, at) in findings.dead_ends(level) {
            lines.push(format!(
                "no way on to the goal from the {kind} at {}, {}",
                at.x, at.y
            ));
        }
    }
    match report.all_stars.filter(|_| !level.stars.is_empty()) {
        Some(true) => lines.push("one run can take every star and finish".into()),
        Some(false) => lines.push("no run takes every star and finishes".into()),
        None if level.stars.is_empty()
            || !options.asks_about_stars()
            || findings.route.is_none() => {}
        None => lines.push(
            "could not tell whether one run takes every star; --budget raises the limit".into(),
        ),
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
