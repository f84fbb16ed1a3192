//! Can the goal still be reached after a respawn at each checkpoint?

use super::budget::Budget;
use super::explore::Exploration;
use super::findings::{Findings, Trap, TrapReport};
use super::frontier::Frontier;
use super::graph::{Graph, Progress};
use super::heuristic::DistanceField;
use super::problem::Problem;
use super::simplify::{GRACE, simplify};
use crate::sim::State;
use crate::sim::state::Core;

/// A checkpoint, and the name of the jump that a respawn there has.
type Respawn<'a> = (u16, Option<&'a str>);

/// Fills in the report's checkpoints, and adds a trap for each that leads nowhere.
pub fn try_each(
    exploration: &Exploration,
    findings: &Findings,
    to_goal: &DistanceField,
    report: &mut TrapReport,
    budget: Budget,
) {
    let graph = &exploration.graph;
    let rules = &graph.problem.rules;
    let checkpoints = &rules.level.checkpoints;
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
    let rules = &problem.rules;
    let is_good = |core: &Core| {
        let respawn = core
            .checkpoint
            .map(|index| (index, rules.jump_name(core.home.pen)));
        core.is_finished() || respawn.is_some_and(|respawn| good.contains(&respawn))
    };
    let mut graph = Graph::new(problem);
    let mut frontier = Frontier::new(problem);
    graph.add_root(&mut frontier, from);
    frontier.aim(
        problem,
        &graph.nodes,
        rules.level.goals.clone(),
        true,
        budget,
    );
    loop {
        let known = graph.nodes.len();
        let progress = graph.extend(&mut frontier, budget);
        if graph.nodes[known..]
            .iter()
            .any(|node| is_good(&node.state.core))
        {
            return Some(true);
        }
        match progress {
            Progress::Growing => {}
            Progress::Exhausted => return Some(false),
            Progress::OutOfBudget => return None,
        }
    }
}
