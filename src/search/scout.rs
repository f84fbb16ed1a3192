//! Trying the choices of one node. A scout only reads the graph, so many can work at once.

use super::budget::Budget;
use super::frontier::{Frontier, Order, Stage};
use super::graph::{Graph, NodeId, Place};
use super::line::Line;
use super::seen::Arrival;
use super::timing::Boarding;
use crate::sim::choices::Choices;
use crate::sim::state::Stars;
use crate::sim::{Inputs, State};

pub struct Scout<'a> {
    pub graph: &'a Graph<'a>,
    pub frontier: &'a Frontier,
    /// Where moves are played out.
    pub state: State,
    pub tier: usize,
    pub work: u64,
    allowance: u64,
    pub report: Report,
}

#[derive(Default)]
pub struct Report {
    pub lines: Vec<Line>,
    pub boardings: Vec<(u64, Boarding)>,
    /// Places where waiting is deadly.
    pub deaths: Vec<Place>,
    pub work: u64,
}

impl<'a> Scout<'a> {
    /// `allowance` is the most work that one node may take.
    pub fn new(graph: &'a Graph<'a>, frontier: &'a Frontier, allowance: u64) -> Self {
        let core = graph.node(0).state.core.clone();
        let state = State::of(core);
        Self {
            graph,
            frontier,
            state,
            tier: 0,
            work: 0,
            allowance,
            report: Report::default(),
        }
    }

    pub fn can_afford_more(&self) -> bool {
        self.work < self.allowance
    }

    pub fn try_node(&mut self, id: NodeId, stage: Stage) -> Report {
        let (graph, node) = (self.graph, self.graph.node(id));
        let (rules, player) = (&graph.survey.rules, node.state.player());
        self.tier = stage.tier();
        let is_racing = matches!(self.frontier.order, Order::Racing { .. });
        let arrival = || Arrival::of(rules, graph.tiers[0], &node.state.core, node.leeway, 0);
        if is_racing && graph.seen.is_overtaken(arrival()) {
            return self.report();
        }

        for buttons in Choices::of(
            &rules.with_pen(node.state.core.pen),
            player,
            self.tier > 0 || is_racing,
        )
        .all
        {
            let is_due = match stage {
                Stage::Onward(heading) => buttons.steering() == f64::from(heading),
                Stage::Aside(heading) => buttons.steering() != f64::from(heading),
                Stage::Whole(_) => true,
            };
            if is_due && (self.tier > 0 || node.went_on_with != Some(buttons)) {
                let line = self.play(rules, id, &node.state, buttons);
                self.try_other_times(&line);
                self.keep_line(line);
            }
        }
        self.report()
    }

    pub fn keep_line(&mut self, line: Line) {
        let rides = line
            .rides
            .iter()
            .map(|&(key, clock)| (key, Boarding::made_at(clock)));
        self.report.boardings.extend(rides);
        self.report.lines.push(line);
    }

    fn report(&mut self) -> Report {
        Report {
            work: std::mem::take(&mut self.work),
            ..std::mem::take(&mut self.report)
        }
    }
}

impl Graph<'_> {
    /// Adds the states along `inputs` from `root`, as far as the body lives, so that a way known
    /// from before is tried first. Stars on it go unnoticed.
    pub fn follow(
        &mut self,
        frontier: &mut Frontier,
        root: NodeId,
        inputs: &Inputs,
        budget: Budget,
    ) {
        let (known, mut last) = (std::mem::replace(&mut frontier.known, Stars::ALL), root);
        'way: for (mut ticks, buttons) in inputs.stretches() {
            while ticks > 0 {
                let mut scout = Scout::new(self, frontier, u64::MAX);
                let line = scout.play_given(last, buttons, ticks.min(self.tiers[0].grain.ticks));
                let played = line
                    .stops
                    .first()
                    .filter(|stop| stop.state.core.is_alive())
                    .map(|stop| stop.ticks);
                scout.keep_line(line);
                let report = scout.report();
                last = self.file(frontier, report, budget).unwrap_or(last);
                let Some(played) = played.filter(|_| !budget.is_spent()) else {
                    break 'way;
                };
                ticks -= played;
            }
        }
        frontier.known = known;
    }
}
