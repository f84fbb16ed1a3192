//! Asking a search's questions in turn, the quick ones first, and passing on each answer.

use std::sync::Arc;

use super::budget::{Budget, CancelToken};
use super::explore::Exploration;
use super::fastest::fastest;
use super::findings::Findings;
use super::frontier::Way;
use super::graph::Progress;
use super::medals::MedalRoutes;
use super::options::Search;
use super::playtest::Playtesters;
use super::problem::Problem;
use super::simplify::{GRACE, simplify};
use super::{tour, traps};
use crate::sim::{Inputs, Simulation, State};

/// Unless a budget is given, each question gets the work of this many ordinary ticks...
const QUESTION_TICKS: u64 = 60_000_000;
/// ...and the simulated players, who play the level hundreds of times, get this many.
const PLAYTEST_TICKS: u64 = 600_000_000;
/// Both are for a level whose width and height come to this many tiles, and grow with a larger one.
const USUAL_LENGTH: f64 = 300.0;
/// The picture of what can be reached gets at most this many ticks.
const REACH_TICKS: u64 = 15_000_000;
/// After this many ticks, whoever is listening hears that no route has been found so far, and the
/// search settles for any.
const SHORT_ROUTE_TICKS: u64 = 500_000;

/// How far a search has got.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Answered {
    /// The route is known, or none has been found so far.
    Route,
    /// Each star and checkpoint has been looked for.
    Pickups,
    /// All that can be reached has been.
    Reach,
    /// Every question has been answered. This is never told: the search returns instead.
    #[cfg(feature = "window")]
    All,
}

/// Is given each answer as soon as it is known.
type Tell<'a> = dyn Fn(&Findings, Answered) + 'a;

/// The caller's side of a search in the background: how to cancel it, hints, and where to send
/// answers as they come.
pub struct Listener<'a> {
    pub token: &'a CancelToken,
    /// The route of the level as it was before an edit, which is tried first.
    pub last_route: Option<&'a Inputs>,
    /// A run that finishes with no death. A playtest gives its windows, and not those of a
    /// simulated player's run.
    pub own_run: Option<&'a Inputs>,
    pub tell: Option<&'a Tell<'a>>,
}

impl<'a> Listener<'a> {
    /// One who gives no hint, and waits for the whole answer.
    pub fn waiting(token: &'a CancelToken) -> Self {
        Self {
            token,
            last_route: None,
            own_run: None,
            tell: None,
        }
    }
}

struct Questions<'a> {
    search: &'a Search,
    problem: &'a Problem<'a>,
    start: &'a State,
    listener: &'a Listener<'a>,
    budget: Budget<'a>,
    answered: Answered,
}

impl Search {
    /// Looks for a route to the goal, and for each star and checkpoint. The result is the same on
    /// every run and every machine.
    pub fn run(&self, rules: &Simulation) -> Findings {
        self.run_from(rules, &rules.start())
    }

    /// The same from any state of the level, such as [`Simulation::start_at`] gives.
    pub fn run_from(&self, rules: &Simulation, start: &State) -> Findings {
        let mut start = start.clone();
        rules.reset_if_foreign(&mut start);
        self.run_watched(rules, &start, &CancelToken::default())
    }

    pub(crate) fn run_watched(
        &self,
        rules: &Simulation,
        start: &State,
        token: &CancelToken,
    ) -> Findings {
        self.run_for(rules, start, &Listener::waiting(token))
    }

    pub(crate) fn run_for(
        &self,
        rules: &Simulation,
        start: &State,
        listener: &Listener,
    ) -> Findings {
        let spent_before = listener.token.ticks();
        let budget = Budget::new(listener.token, self.budget.unwrap_or(u64::MAX));
        let problem = Problem::new(rules, budget);
        let mut questions = Questions {
            search: self,
            problem: &problem,
            start,
            listener,
            budget,
            answered: Answered::Route,
        };
        let mut findings = questions.ask();
        findings.spent = listener.token.ticks() - spent_before;
        findings
    }
}

impl<'a> Questions<'a> {
    fn ask(&mut self) -> Findings {
        let search = self.search;
        let mut exploration = Exploration::new(self.problem, self.start);
        let mut findings = self.find_route(&mut exploration);

        let wants_players = search.wants_difficulty || search.wants_medals;
        let mut testers = None;
        if wants_players && let Some(route) = &findings.route {
            testers = Some(Playtesters::new(
                self.problem,
                self.start,
                route,
                search.seed,
                self.share(1.0),
            ));
        }
        // An author who is watching wants a rough map of deaths before the traps.
        if let Some(testers) = &mut testers
            && let Some(route) = &findings.route
            && self.listener.tell.is_some()
        {
            findings.playtest = Some(Arc::new(testers.first_look(route, self.share(1.0))));
            self.tell(&findings);
        }

        self.explore_further(&mut exploration, &mut findings);
        drop(exploration);

        if search.wants_fastest {
            let share = self.share(if wants_players { 0.25 } else { 1.0 });
            findings.route = findings
                .route
                .take()
                .map(|route| fastest(self.problem, self.start, route, share));
        }

        let players_budget = self.budget_or(PLAYTEST_TICKS);
        while let Some(testers) = &mut testers
            && !testers.practice.is_over()
            && !players_budget.is_spent()
        {
            let playtest = testers.practise(players_budget);
            if testers.practice.has_met_the_hazards() {
                findings.playtest = Some(Arc::new(playtest));
                self.tell(&findings);
            }
        }
        if search.wants_difficulty
            && let Some(testers) = &testers
        {
            let fastest = findings.route.as_ref().filter(|_| search.wants_fastest);
            let given = self.listener.own_run.or(fastest);
            let (playtest, typical_run) = testers.test(given, players_budget);
            findings.playtest = Some(Arc::new(playtest));
            findings.route = typical_run.or(findings.route);
        } else {
            findings.playtest = None;
        }
        if search.wants_star_runs {
            self.tell(&findings);
            self.try_stars(&mut findings);
        }
        if search.wants_medals
            && let Some(testers) = testers
            && let Some(route) = findings.route.clone()
        {
            let medals = MedalRoutes::find(
                self.problem,
                self.start,
                route,
                testers,
                self.budget_or(PLAYTEST_TICKS),
                QUESTION_TICKS,
            );
            findings.route = Some(medals.par.clone());
            findings.medals = Some(medals);
        }
        findings
    }

    /// What is left of the budget, if one was given. If not, `default_ticks`, scaled up for a large
    /// level.
    fn budget_or(&self, default_ticks: u64) -> Budget<'a> {
        match self.search.budget {
            Some(_) => self.budget,
            None => {
                let size = self.problem.rules.level.bounds().size();
                let scale = ((size.x + size.y) / USUAL_LENGTH).max(1.0);
                self.budget.at_most((default_ticks as f64 * scale) as u64)
            }
        }
    }

    /// The budget for one question: this `share` of what is left of a given budget, or else the
    /// default.
    fn share(&self, share: f64) -> Budget<'a> {
        match self.search.budget {
            Some(_) => self.budget.part(share),
            None => self.budget_or(QUESTION_TICKS),
        }
    }

    fn tell(&self, findings: &Findings) {
        if let Some(tell) = self.listener.tell {
            tell(findings, self.answered);
        }
    }

    fn find_route(&self, exploration: &mut Exploration) -> Findings {
        let budget = self.share(1.0);
        if let Some(route) = self.listener.last_route.or(self.listener.own_run) {
            exploration.follow(route, budget);
        }
        let mut progress = exploration.find_route(Way::Short, budget.at_most(SHORT_ROUTE_TICKS));
        if progress == Progress::OutOfBudget {
            if self.listener.tell.is_some() {
                self.tell(&exploration.findings(progress, budget));
            }
            progress = exploration.find_route(Way::Any, budget);
        }
        let mut findings = exploration.findings(progress, budget);
        self.tell(&findings);
        // A route from before an edit has been simplified already.
        if let Some(found) = &findings.route
            && self.listener.last_route != Some(found)
        {
            findings.route = Some(simplify(
                self.problem,
                self.start,
                found,
                &State::is_finished,
                GRACE,
                budget,
            ));
            self.tell(&findings);
        }
        findings
    }

    /// The questions that extend the route's own graph: pickups, traps and what can be reached.
    fn explore_further(&mut self, exploration: &mut Exploration, findings: &mut Findings) {
        let search = self.search;
        // The search for a star that cannot be reached spends its whole share, so leave enough for
        // the questions that follow.
        let pickups_share =
            if search.wants_fastest || search.wants_medals || search.wants_difficulty {
                0.1
            } else if search.wants_traps {
                0.5
            } else {
                1.0
            };
        if !search.skips_pickups && !findings.is_cut_short {
            let progress = exploration.find_pickups(self.share(pickups_share));
            findings.is_cut_short = progress == Progress::OutOfBudget;
            exploration.report_pickups(findings);
        }
        self.answered = Answered::Pickups;

        if search.wants_traps {
            findings.traps = Some(traps::find(exploration, findings, self.share(1.0)));
            self.tell(findings);
        }
        if search.wants_reach {
            exploration.go_everywhere(self.share(0.25).at_most(REACH_TICKS));
            findings.visits = exploration.frontier.visits.clone();
            self.answered = Answered::Reach;
            self.tell(findings);
        }
    }

    fn try_stars(&self, findings: &mut Findings) {
        let answers = tour::try_stars(self.problem, self.start, findings, self.share(1.0));
        if let Some(report) = &mut findings.traps {
            (report.stars, report.all_stars) = answers;
        }
    }
}
