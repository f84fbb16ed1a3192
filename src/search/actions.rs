//! The actions of the route search: the sets of buttons that would do something in a state.

use arrayvec::ArrayVec;

use crate::geometry::{Bounds, Point, vector};
use crate::sim::state::{Phase, Player};
use crate::sim::{Buttons, Simulation};

/// A rope within this many tiles to either side may be in the way.
const ROPE_REACH: f64 = 2.5;

/// Each is a set of buttons to hold from now on. A search that `is_thorough` also gets those that
/// only shift the timing a little.
pub fn actions(rules: &Simulation, player: &Player, is_thorough: bool) -> ArrayVec<Buttons, 16> {
    let steered =
        |buttons| [Buttons::RIGHT, Buttons::LEFT, Buttons::NONE].map(|side| buttons | side);
    let mut actions = ArrayVec::from_iter(steered(Buttons::NONE));

    let is_held = player.held.holds(Buttons::JUMP);
    let keeps_holding = is_held && player.heeds_held_jump();
    if keeps_holding || (!is_held && player.can_jump(rules.profile)) {
        actions.extend(steered(Buttons::JUMP));
    }
    if !is_held && rules.is_on_thin_floor(player) {
        actions.push(Buttons::DOWN | Buttons::JUMP);
    }
    if matches!(player.phase, Phase::OnRope(_)) {
        actions.extend([Buttons::UP, Buttons::DOWN]);
    }

    let can_dive =
        matches!(player.phase, Phase::Falling(_)) && rules.profile.assist.fast_fall_speed > 0.0;
    if can_dive && (is_thorough || diving_matters(rules, player.feet)) {
        actions.extend(steered(Buttons::DOWN));
    }
    if is_thorough && could_pass_a_rope(rules, player) {
        let jump = if keeps_holding {
            Buttons::JUMP
        } else {
            Buttons::NONE
        };
        for buttons in steered(Buttons::DOWN | jump) {
            if !actions.contains(&buttons) {
                actions.push(buttons);
            }
        }
    }
    actions
}

/// A dive changes where a glide can go, and how hard a spring or a hill is struck.
fn diving_matters(rules: &Simulation, feet: Point) -> bool {
    let jump = &rules.profile.jump;
    let glides =
        rules.profile.assist.fast_fall_speed > 1.5 * jump.max_fall_speed.min(jump.gravity / 4.0);
    let below = Bounds::between(feet - vector(4.0, 16.0), feet + vector(4.0, 0.0));
    if glides || rules.level.springs.any_near(&below) {
        return true;
    }
    let mut is_over_a_hill = false;
    if rules.profile.run.has_momentum() {
        rules.level.terrain.each_near(&below, |edge| {
            is_over_a_hill |= edge.to.x < edge.from.x && edge.to.y != edge.from.y;
        });
    }
    is_over_a_hill
}

/// Whether holding Down may take the body past a rope. Down stops a catch, unless it was pressed to
/// dive.
fn could_pass_a_rope(rules: &Simulation, player: &Player) -> bool {
    let is_rising = matches!(player.phase, Phase::Rising(_) | Phase::Launched(_));
    let mut is_in_the_way = false;
    if is_rising || player.down.is_deliberate() {
        rules
            .level
            .ropes
            .each_near(&Bounds::of([player.feet]), |_, rope| {
                is_in_the_way |= (rope.anchor.x - player.feet.x).abs() < ROPE_REACH;
            });
    }
    is_in_the_way
}
