//! Can the goal still be reached after a respawn at each checkpoint?

use super::budget::Budget;
use super::explore::Exploration;
use super::findings::{Findings, Trap, TrapReport};
use super::frontier::Way;
use super::graph::Progress;
use super::problem::Problem;
use super::simplify::{GRACE, simplify};
use crate::sim::State;

/// A checkpoint, and the name of the jump that a respawn there has.
type Respawn<'a> = (u16, Option<&'a str>);

/// Fills in the report's checkpoints, and adds a trap for each that leads nowhere.
pub fn try_each(
    exploration: &Exploration,
    findings: &Findings,
    report: &mut TrapReport,
    budget: Budget,
) {
    let graph = &exploration.graph;
    let rules = &graph.problem.rules;
    let checkpoints = &rules.level.checkpoints;
    let to_goal = graph.problem.to_goal(budget);
    // Those nearest to the goal go first, as the others then only have to reach one of them.
    let mut order: Vec<_> = (0..checkpoints.len()).collect();
    order.sort_by_cached_key(|index| to_goal.distance(checkpoints[*index]).to_bits());

    let mut good = Vec::new();
    for index in order {
        let touches = &graph.checkpoints[index];
        let answer = &mut report.checkpoints[index];
        if touches.is_empty() || findings.route.is_none() {
            *answer = (!findings.is_cut_short).then_some(false);
            continue;
        }
        if *report.area.at(checkpoints[index]) {
            *answer = Some(false);
            continue;
        }
        for &touch in touches {
            let home = graph.node(touch).state.core.home;
            let respawned = rules.start_at_checkpoint(index as u16, home.pen);
            *answer = search_onward(graph.problem, &respawned, &good, budget);
            if *answer == Some(true) {
                good.push((index as u16, rules.jump_name(home.pen)));
                continue;
            }
            if answer.is_some() {
                let is_there = |state: &State| state.core.home == home;
                let found = graph.inputs_to(touch);
                let way_in = simplify(
                    graph.problem,
                    exploration.start,
                    &found,
                    &is_there,
                    GRACE,
                    budget,
                );
                report.traps.push(Trap {
                    at: checkpoints[index],
                    way_in,
                });
            }
            report.is_complete &= answer.is_some();
            break;
        }
    }
}

/// Whether the goal can be reached, or one of the `good` respawns. `None` if the budget ran out.
fn search_onward(
    problem: &Problem,
    from: &State,
    good: &[Respawn],
    budget: Budget,
) -> Option<bool> {
    let is_done = |onward: &Exploration| {
        let graph = &onward.graph;
        let is_reached = |&(index, jump): &Respawn| {
            let mut touches = graph.checkpoints[usize::from(index)].iter();
            touches.any(|id| problem.rules.jump_name(graph.node(*id).state.core.home.pen) == jump)
        };
        onward.route.is_some() || good.iter().any(is_reached)
    };
    let mut onward = Exploration::new(problem, from).without_stars();
    match onward.head_for_goal(Way::Any, budget, is_done) {
        Progress::Growing => Some(true),
        Progress::Exhausted => Some(false),
        Progress::OutOfBudget => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::{Level, Profile, Search, Simulation};

    fn work_with(checkpoints: usize) -> u64 {
        let stretches = "...................C".repeat(checkpoints);
        let floor = "#".repeat(stretches.len() + 2);
        let level = Level::parse("", &format!("map = '''\nP{stretches}G\n{floor}'''")).unwrap();
        let search = Search::default().with_traps();
        let findings = search.run(&Simulation::new(&level, &Profile::default()));
        let report = findings.trap_report().unwrap();
        assert_eq!(report.checkpoints, vec![Some(true); checkpoints]);
        findings.spent
    }

    #[test]
    fn ten_times_the_checkpoints_take_about_ten_times_the_work() {
        let [few, many] = [10, 100].map(work_with);
        assert!(many < 12 * few, "{few} and {many} ticks");
    }
}
