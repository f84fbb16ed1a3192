//! Leaps of faith: where the body is committed before the camera shows where it will land.

use super::course::Course;
use crate::analysis::camera::{Camera, WIDE_VIEW};
use crate::geometry::{Bounds, Point, vector};
use crate::search::budget::{Budget, step};
use crate::search::contact::Contact;
use crate::search::survey::Survey;
use crate::sim::{Buttons, State};

/// What was on screen this many ticks before a take-off is remembered.
const MEMORY: usize = 300;
/// A hazard within this many tiles of a landing is on it.
const BESIDE: f64 = 2.0;
/// Every so many ticks until the landing shows, there has to be somewhere else in sight to come
/// down on, within this many ticks.
const LOOKING: usize = 15;
const LONGEST_RETREAT: u32 = 600;

/// Where the feet leave the ground for each.
pub fn blind_moments(survey: &Survey, course: &Course, budget: Budget) -> Vec<Point> {
    let (level, mut camera, mut state) =
        (survey.rules.level, Camera::default(), course.start.clone());
    let mut views = Vec::new();
    for frame in &course.frames {
        state.core.clone_from(&frame.core);
        camera.follow(&state, WIDE_VIEW, &level.bounds());
        views.push(Bounds::around(camera.centre(1.0), WIDE_VIEW / 2.0));
    }

    let blind_take_off = |landing: usize| {
        let (tick, feet) = (
            course.touches[landing].tick as usize,
            course.touches[landing].feet,
        );
        let is_on_wall = |tick: usize| course.frames[tick].core.player.wall.is_some();
        let is_held = |tick: &usize| {
            course.frames[*tick].core.player.is_supported()
                || (is_on_wall(*tick)
                    && course.touches[landing - 1]
                        .contact
                        .is_some_and(Contact::is_wall))
        };
        let take_off = (course.touches[landing - 1].tick as usize..tick).rfind(is_held)?;
        let remembered = take_off.saturating_sub(MEMORY);
        let mut sights = vec![feet + vector(0.0, 0.1)];
        let beside = Bounds::around(feet, vector(BESIDE, 0.5));
        level.each_hazard(&beside, |it| {
            let nearest = it.bounds.centre().sup(&beside.min).inf(&beside.max);
            sights.push(it.triangle.map_or(it.bounds.centre(), |_| nearest));
        });
        let shown_at = |at: &Point| {
            (remembered..tick)
                .find(|it| views[*it].contains(*at))
                .unwrap_or(tick - 1)
        };
        let shown = sights
            .iter()
            .map(shown_at)
            .max()
            .filter(|shown| *shown > take_off)?;
        let so_far = course.frames[..take_off]
            .iter()
            .map(|frame| frame.buttons)
            .collect();
        let mut state = survey.end_of(&course.start, &so_far, budget);
        let is_committed = |tick: usize| {
            let was_seen = |at: Point| {
                views[remembered..=tick]
                    .iter()
                    .any(|view| view.contains(at))
            };
            let is_due = (shown - tick).is_multiple_of(LOOKING) && tick > take_off;
            let is_committed = is_due && !can_come_down(survey, &state, &was_seen, budget);
            survey.rules.step(&mut state, course.frames[tick].buttons);
            is_committed
        };
        (take_off..=shown)
            .any(is_committed)
            .then_some(course.frames[take_off].core.player.feet)
    };
    (1..course.touches.len())
        .filter_map(blind_take_off)
        .collect()
}

/// Whether some way of steering brings the body down alive, on a place that `was_seen`.
fn can_come_down(
    survey: &Survey,
    from: &State,
    was_seen: &dyn Fn(Point) -> bool,
    budget: Budget,
) -> bool {
    let comes_down = |buttons: Buttons| {
        let (mut state, mut work) = (from.clone(), 0);
        let is_down = (0..LONGEST_RETREAT).any(|_| {
            step(&survey.rules, &mut state, buttons, &mut work);
            state.core.player.is_supported() || !state.core.is_alive()
        });
        budget.charge(work);
        is_down && !state.is_dead() && was_seen(state.feet() + vector(0.0, 0.1))
    };
    let steerings = [Buttons::LEFT, Buttons::RIGHT, Buttons::NONE];
    steerings
        .into_iter()
        .flat_map(|it| [it, it | Buttons::DOWN])
        .any(comes_down)
}
