//! The route search, run behind the window and cancelled by the next edit.

use std::sync::Arc;

use super::paint::Painter;
use super::playfield::LevelPage;
use crate::host::job::Job;
use crate::profile::Profile;
use crate::search::{Findings, Scope, Search, Verdict};
use crate::sim::Simulation;
use crate::sketch::colour::{Colour, GREEN, PENCIL, RED};
use crate::sketch::marks;
use crate::tick::seconds;

/// The first answers may take this many ticks, about half a second, however large the level is.
const QUICK_BUDGET: u64 = 1_500_000;

/// The answers come in this order, each as soon as it is known.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Depth {
    Route,
    Reach,
    /// The finer passes have looked for what the first one missed.
    Settled,
}

#[derive(Default)]
pub struct LiveSearch {
    job: Option<Job<(Findings, Depth)>>,
    /// For the level as it is now.
    latest: Option<(Findings, Depth)>,
    /// The shading stays up, in grey, until there is a new one, so that it does not flicker.
    shading: Option<Findings>,
}

impl LiveSearch {
    pub fn cancel(&mut self) {
        (self.job, self.latest) = (None, None);
    }

    pub fn is_idle(&self) -> bool {
        self.job.is_none()
    }

    pub fn start(&mut self, level_page: Arc<LevelPage>, profile: Profile) {
        self.latest = None;
        self.job = Some(Job::stream(move |monitor, send| {
            let rules = Simulation::new(&level_page.level, &profile);
            let search = |search: Search| search.run_watched(&rules, monitor);
            let first = search(
                Search::default().with_scope(Scope::Goal).coarsely().with_budget(QUICK_BUDGET),
            );
            if first.route.is_some() {
                send((first, Depth::Route));
            }
            let everywhere = Search::default().with_scope(Scope::Everywhere);
            let mut findings = search(everywhere.coarsely().with_budget(QUICK_BUDGET));
            let lacks_route = findings.route.is_none() && findings.verdict != Verdict::NoGoal;
            if findings.is_cut_short
                || lacks_route
                || findings.missed(&level_page.level).next().is_some()
            {
                send((findings, Depth::Reach));
                findings = search(everywhere);
            }
            send((findings, Depth::Settled));
        }));
    }

    pub fn poll(&mut self) {
        let Some((mut findings, depth)) = self.job.as_ref().and_then(Job::poll) else { return };
        findings.route = findings.route.or_else(|| self.findings()?.route.clone());
        if depth >= Depth::Reach {
            self.shading = Some(findings.clone());
        }
        self.latest = Some((findings, depth));
    }

    pub fn findings(&self) -> Option<&Findings> {
        self.latest.as_ref().map(|(findings, _)| findings)
    }

    /// A line on the route, in a colour that says whether it is good news.
    pub fn status(&self) -> (String, Colour) {
        let Some((findings, depth)) = &self.latest else {
            return ("Looking for a route…".into(), PENCIL);
        };
        let missed =
            findings.stars.iter().chain(&findings.checkpoints).filter(|reached| !**reached).count();
        let (closest, _) = findings.closest;
        match (findings.route(), findings.verdict) {
            (Some(route), _) if missed > 0 && *depth == Depth::Settled => (
                format!(
                    "Route found: {:.2} s. Stars or checkpoints not reached: {missed}",
                    seconds(route.ticks())
                ),
                RED,
            ),
            (Some(route), _) if *depth < Depth::Settled => (
                format!("Route found: {:.2} s. Still shading the reach…", seconds(route.ticks())),
                GREEN,
            ),
            (Some(route), _) => (format!("Route found: {:.2} s", seconds(route.ticks())), GREEN),
            (_, Verdict::NoGoal) => ("The level has no goal".into(), RED),
            _ if *depth < Depth::Settled => ("No route so far; looking more closely…".into(), RED),
            (_, Verdict::OutOfBudget) => {
                ("No route found before the search ran out of budget".into(), RED)
            }
            _ => (
                format!(
                    "No route found. The closest point reached is {:.1}, {:.1}",
                    closest.x, closest.y
                ),
                RED,
            ),
        }
    }

    pub fn draw(&self, painter: &mut Painter, level_page: &LevelPage) {
        let current = self.latest.as_ref().filter(|(_, depth)| *depth >= Depth::Reach);
        if let Some(shading) = self
            .shading
            .as_ref()
            .filter(|it| it.reach.width == level_page.level.blueprint.tiles.width)
        {
            marks::reach(
                painter,
                shading,
                if current.is_some() { GREEN.faded(0.13) } else { PENCIL.faded(0.07) },
            );
        }
        if let Some((findings, _)) =
            current.filter(|(findings, depth)| !findings.is_cut_short || *depth == Depth::Settled)
        {
            marks::out_of_reach(painter, &level_page.level, findings);
        }
    }
}
