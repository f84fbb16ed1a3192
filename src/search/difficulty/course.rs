//! What happened along one route: what the body touched, and where the clock mattered.

use rustc_hash::FxHashMap;

use crate::geometry::Point;
use crate::level::machines::Step;
use crate::search::budget::{Budget, step};
use crate::search::contact::{Contact, Departure, Floors};
use crate::search::survey::Survey;
use crate::sim::class::nearest;
use crate::sim::state::Core;
use crate::sim::{Buttons, Event, Events, State};

/// A machine is looked at every so many ticks, and one with no period for this many.
const LOOKING: usize = 4;
const CHAOS: f64 = 600.0;

/// The route before one of its ticks, and what that tick brought.
pub struct Frame {
    pub core: Core,
    pub buttons: Buttons,
    pub events: Events,
    /// The latest of the course's touches.
    pub touch: usize,
    /// Whether a machine ever comes there.
    pub is_exposed: bool,
    /// Whether it has more speed than it would get back after a stop.
    pub is_hurtling: bool,
}

pub struct Touch {
    /// `None` for a start in the air.
    pub contact: Option<Contact>,
    pub tick: u32,
    pub feet: Point,
    pub left_as: Option<Departure>,
}

pub struct Course {
    pub start: State,
    pub frames: Vec<Frame>,
    pub touches: Vec<Touch>,
    /// Of the machines that it passes, in ticks. For one that never repeats itself it is a guess.
    pub longest_period: f64,
    /// The tick on which the route walked past each spot of each floor.
    walked: FxHashMap<(usize, i32, u8), u32>,
}

/// Tells a fresh touch from one that goes on. A bump in the ground is no hop, and a jump is.
#[derive(Clone, Copy)]
pub struct Toucher(Option<Contact>);

impl Toucher {
    pub fn new(floors: &Floors, core: &Core) -> Self {
        Self(floors.under(core))
    }

    pub fn fresh(&mut self, floors: &Floors, core: &Core, events: Events) -> Option<Contact> {
        if events.contains(Event::Jump) || events.contains(Event::Spring) {
            self.0 = None;
        }
        floors
            .under(core)
            .filter(|now| self.0.replace(*now) != Some(*now))
    }
}

fn spot(touch: usize, core: &Core) -> (usize, i32, u8) {
    (
        touch,
        nearest(core.player.feet.x * 4.0),
        core.player.held.bits(),
    )
}

impl Course {
    pub fn new(survey: &Survey, start: &State, route: &[Buttons], budget: Budget) -> Self {
        let (rules, floors, mut state, mut work) =
            (&survey.rules, survey.floors(), start.clone(), 0);
        let mut toucher = Toucher::new(floors, &start.core);
        let mut course = Self {
            start: start.clone(),
            frames: Vec::new(),
            touches: Vec::new(),
            longest_period: 0.0,
            walked: FxHashMap::default(),
        };
        course.touch(floors.under(&start.core), 0, start.feet());
        for (tick, &buttons) in (0..).zip(route) {
            let (core, touch) = (state.core.clone(), course.touches.len() - 1);
            let (events, meter) = step(rules, &mut state, buttons, &mut work);
            let period = meter
                .is_timed()
                .then(|| machine_period(survey, &core, state.feet(), &mut work))
                .flatten();
            let is_exposed = period.is_some();
            course.longest_period = course.longest_period.max(period.unwrap_or(0.0));
            if core.player.footing().is_some() {
                course.walked.insert(spot(touch, &core), tick);
            }
            let is_hurtling = core.player.run.abs() > rules.jump_of(core.pen).run.speed + 1.0;
            course.frames.push(Frame {
                core,
                buttons,
                events,
                touch,
                is_exposed,
                is_hurtling,
            });

            let departure = floors.departure(rules, &state.core, events);
            if let Some(wall) = departure.map(|it| it.contact).filter(|it| it.is_wall()) {
                course.touch_wall(wall, state.feet());
            }
            if let Some(contact) = toucher.fresh(floors, &state.core, events) {
                course.touch(Some(contact), tick + 1, state.feet());
            }
            let last = course.touches.len() - 1;
            course.touches[last].left_as = departure.or(course.touches[last].left_as);
        }
        budget.charge(work);
        course
    }

    fn touch(&mut self, contact: Option<Contact>, tick: u32, feet: Point) {
        self.touches.push(Touch {
            contact,
            tick,
            feet,
            left_as: None,
        });
    }

    /// The latest tick has kicked a wall, which so counts from when the body came against it.
    fn touch_wall(&mut self, wall: Contact, feet: Point) {
        let (touch, end) = (self.touches.len(), self.frames.len());
        let is_against = |frame: &&mut Frame| {
            let player = &frame.core.player;
            let felt = player
                .wall
                .map(|it| Contact::wall(it.is_on_left, player.feet));
            frame.touch + 1 == touch && felt == Some(wall)
        };
        let against = self.frames.iter_mut().rev().take_while(is_against);
        let first = end - against.map(|frame| frame.touch = touch).count();
        let feet = self
            .frames
            .get(first)
            .map_or(feet, |frame| frame.core.player.feet);
        self.touch(Some(wall), first as u32, feet);
    }

    pub fn frame(&self, tick: u32) -> &Frame {
        &self.frames[(tick as usize).min(self.frames.len() - 1)]
    }

    /// The tick of the route that a body on the floor of that `touch` is as good as at, but for
    /// the clock.
    pub fn tick_like(&self, touch: usize, core: &Core) -> Option<u32> {
        let tick = *self.walked.get(&spot(touch, core))?;
        let then = &self.frame(tick).core;
        let is_like = (then.player.run - core.player.run).abs() < 0.3
            && (then.player.feet.y - core.player.feet.y).abs() < 0.3
            && then.pen == core.pen
            && core.pads.is_empty() == then.pads.is_empty()
            && core.player.press.is_none();
        is_like.then_some(tick)
    }
}

/// Of the slowest machine that ever comes where the body goes on its way `to` there.
fn machine_period(survey: &Survey, core: &Core, to: Point, work: &mut u64) -> Option<f64> {
    let (radii, mut longest) = (
        survey.rules.with_pen(core.pen).hurt_radii() * 1.5,
        None::<f64>,
    );
    let step = Step {
        clock: core.clock,
        respawned_at: core.respawned_at,
        from: core.player.feet,
        to,
    };
    survey.timetables.each_near(&step.area(), |_, machine| {
        let period = machine.period().unwrap_or(CHAOS);
        let mut delays = (0..=period as u32).step_by(LOOKING.max(period as usize / 200));
        let meets = |delay| {
            *work += 5;
            machine.meets(step.later(delay), radii)
        };
        if longest.is_none_or(|it| it < period) && delays.any(meets) {
            longest = Some(period);
        }
    });
    longest
}
