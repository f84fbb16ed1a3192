//! What each part of a map is: the first of [`RULES`] that has an answer, and is not ruled out.

use std::collections::HashSet;

use super::drawing::{Drawing, Form, Layer, Part, Shape};
use super::mark::{Claim, Mark, Strength, strongest};
use super::motion::has_motion;
use super::role::Role;
use super::vocabulary::{SOLID, has_word};

#[derive(Clone, Default, PartialEq)]
pub struct Verdict {
    pub role: Option<Role>,
    pub reason: Reason,
    pub is_guess: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Reason {
    #[default]
    None,
    Flag,
    RolesFile,
    /// `--start` or `--goal`.
    Chosen,
    FollowedAsPath,
    Parallax,
    Text,
    OwnMark,
    LayerMark,
    CollisionShapes,
    GroundTilesAsScenery,
    OwnName,
    LayerName,
    PlatformsBesideTerrain,
    PlatformAsLine,
    UsualSymbol,
    Moves,
    NothingElseIsGround,
}

type Rule = fn(&Evidence) -> Option<Role>;

/// What the map says comes before what its names suggest, and a thing's own word before its layer's.
#[rustfmt::skip]
const RULES: [(Reason, Rule); 17] = [
    (Reason::FollowedAsPath, |facts| facts.part.is_path.then_some(Role::Ignore)),
    (Reason::OwnMark, |facts| facts.own_claim(Strength::Explicit)),
    (Reason::Parallax, |facts| facts.layer.has_parallax.then_some(Role::Ignore)),
    (Reason::LayerMark, |facts| facts.layer.claim(Strength::Touched).filter(|role| *role == Role::Ignore)),
    (Reason::Text, |facts| matches!(facts.part.only_shape(), Some(Shape::Text(..))).then_some(Role::Note)),
    (Reason::GroundTilesAsScenery, |facts| facts.is_ground_tile_as_scenery().then_some(Role::Ignore)),
    (Reason::OwnMark, |facts| facts.own_claim(Strength::Weak)),
    (Reason::OwnMark, |facts| facts.own_claim(Strength::PartOfName).filter(|_| facts.named.is_none())),
    // A layer that is solid may hold a coin, and one that is not may hold spikes.
    (Reason::LayerMark, |facts| facts.layer.claim(Strength::NotSolid).filter(|role| !matches!(role, Role::Ground | Role::Ignore))),
    (Reason::OwnName, |facts| facts.named.filter(|role| *role != Role::Ground)),
    (Reason::LayerMark, |facts| facts.layer.claim(Strength::NotSolid)),
    (Reason::OwnName, |facts| facts.named.filter(|_| matches!(facts.layer.named, None | Some(Role::Ground | Role::Star)))),
    (Reason::PlatformsBesideTerrain, |facts| facts.is_platform_beside_terrain().then_some(Role::OneWay)),
    (Reason::LayerName, |facts| facts.layer.named.filter(|role| facts.layer_name_reaches_it(*role))),
    (Reason::OwnMark, |facts| facts.own_claim(Strength::Member)),
    (Reason::CollisionShapes, |facts| facts.part.has_shapes.then_some(Role::Ground)),
    (Reason::UsualSymbol, |facts| facts.part.usual_role),
];

/// What is known of a layer as a whole.
#[derive(Default)]
struct LayerFacts {
    claim: Option<Claim>,
    /// The role that its name suggests.
    named: Option<Role>,
    has_parallax: bool,
    is_for_collisions: bool,
    is_moving: bool,
    /// Its name has no other word for ground than "platforms".
    is_platforms: bool,
    /// The roles that its pictures claim for themselves.
    claimed: HashSet<Role>,
}

/// What is known of the whole map.
#[derive(Default)]
struct MapFacts {
    layers: Vec<LayerFacts>,
    /// The roles that parts claim, or are named for.
    claimed: HashSet<Role>,
    /// The marks that make tiles ground in a layer that is not scenery.
    ground_marks: HashSet<String>,
    /// It has a collision layer, or tiles that are marked as solid.
    says_what_is_solid: bool,
    has_terrain_layer: bool,
}

/// All that bears on one part.
struct Evidence<'a> {
    part: &'a Part,
    own: Option<(&'a Mark, Claim)>,
    /// The role that its name suggests.
    named: Option<Role>,
    moves: bool,
    layer: &'a LayerFacts,
    map: &'a MapFacts,
}

fn role_by_name(part: &Part) -> Option<Role> {
    part.names.iter().find_map(|name| Role::of_name(name))
}

impl LayerFacts {
    fn of(layer: &Layer) -> Self {
        let claim = strongest(&layer.marks).map(|(_, claim)| claim);
        let name = layer
            .names
            .iter()
            .find(|name| Role::of_name(name).is_some())
            .map_or("", |name| name);
        let named = Role::of_name(name);
        let is_named_solid = named == Some(Role::Ground) && has_word(name, SOLID);
        Self {
            claim,
            named,
            has_parallax: layer.has_parallax,
            is_for_collisions: is_named_solid
                || claim.is_some_and(|claim| claim.role == Role::Ground),
            is_moving: layer.names.iter().any(|name| has_word(name, "moving")),
            is_platforms: has_word(name, "platform")
                && !is_named_solid
                && !has_word(name, "ground terrain wall"),
            claimed: HashSet::new(),
        }
    }

    fn claim(&self, least: Strength) -> Option<Role> {
        self.claim
            .filter(|claim| claim.strength >= least)
            .map(|claim| claim.role)
    }
}

impl MapFacts {
    fn of(drawing: &Drawing) -> Self {
        let mut map = Self {
            layers: drawing.layers.iter().map(LayerFacts::of).collect(),
            ..Self::default()
        };
        for part in &drawing.parts {
            let layer = &mut map.layers[part.layer];
            if layer.has_parallax {
                continue;
            }
            let own = strongest(&part.marks);
            let own_role = own.map(|(_, claim)| claim.role);
            map.claimed.extend(own_role.or_else(|| role_by_name(part)));
            map.says_what_is_solid |= layer.is_for_collisions;
            if part.is_art {
                layer.claimed.extend(own_role);
            }
            if part.form != Form::Tile {
                continue;
            }
            map.has_terrain_layer |= layer.named == Some(Role::Ground) && !layer.is_platforms;
            if let Some((mark, claim)) = own
                && claim.role == Role::Ground
                && layer.named != Some(Role::Ignore)
            {
                map.ground_marks.insert(mark.text());
                map.says_what_is_solid |= claim.is_exact;
            }
        }
        map
    }
}

impl Evidence<'_> {
    fn own_claim(&self, least: Strength) -> Option<Role> {
        let (_, claim) = self.own?;
        (claim.strength >= least).then_some(claim.role)
    }

    /// Tiles carry their marks into every layer, also one that is only a backdrop.
    fn is_ground_tile_as_scenery(&self) -> bool {
        let Some((mark, claim)) = self.own else {
            return false;
        };
        claim.role == Role::Ground
            && self.part.form != Form::Object
            && self.layer.claim(Strength::NotSolid).or(self.layer.named) == Some(Role::Ignore)
            && (self.part.form == Form::AutoTile || self.map.ground_marks.contains(&mark.text()))
    }

    fn is_platform_beside_terrain(&self) -> bool {
        self.layer.named == Some(Role::Ground)
            && self.layer.is_platforms
            && self.part.form == Form::Tile
            && self.map.has_terrain_layer
            && self.layer_name_reaches_it(Role::Ground)
    }

    /// It does not where something nearer says who has that role.
    fn layer_name_reaches_it(&self, role: Role) -> bool {
        let part = self.part;
        let is_point = part
            .only_shape()
            .is_some_and(|shape| shape.bounds().size().amax() == 0.0);
        match role {
            _ if part.is_art && !part.has_shapes && self.layer.claimed.contains(&role) => false,
            Role::Start | Role::Goal => !self.map.claimed.contains(&role),
            Role::Ground if part.form == Form::AutoTile => !self.map.claimed.contains(&role),
            Role::Ground => !is_point,
            _ => true,
        }
    }

    fn is_guess(&self, reason: Reason) -> bool {
        match reason {
            Reason::FollowedAsPath | Reason::Parallax | Reason::Text | Reason::CollisionShapes => {
                false
            }
            Reason::OwnMark => self.own.is_none_or(|(_, claim)| !claim.is_exact),
            Reason::LayerMark => self.layer.claim.is_none_or(|claim| !claim.is_exact),
            _ => true,
        }
    }

    fn rules_out(&self, role: Role, reason: Reason) -> bool {
        let is_from_outside = matches!(
            reason,
            Reason::OwnName
                | Reason::LayerName
                | Reason::LayerMark
                | Reason::PlatformsBesideTerrain
        );
        match self.own.map(|(_, claim)| claim.strength) {
            Some(Strength::NotSolid) => is_from_outside && role.is_floor(),
            // Only something more exact than ground can take the place of "it is touched".
            Some(Strength::Touched) => {
                reason == Reason::PlatformsBesideTerrain
                    || (is_from_outside && role == Role::Ground)
                    || (matches!(reason, Reason::OwnName | Reason::LayerName)
                        && role == Role::Ignore)
            }
            _ => role == Role::Ground && self.is_guess(reason) && self.is_outside_what_is_solid(),
        }
    }

    /// Where the map says what is solid, names do not add to it. Bare shapes in a layer of ground
    /// are there only to be solid, and what moves cannot be said in a collision layer.
    fn is_outside_what_is_solid(&self) -> bool {
        let is_bare_ground = self.part.form == Form::Object
            && !self.part.is_art
            && self.layer.named == Some(Role::Ground);
        self.map.says_what_is_solid
            && !self.layer.is_for_collisions
            && !is_bare_ground
            && !self.moves
    }

    fn verdict(&self) -> Verdict {
        let answer = RULES.iter().find_map(|&(reason, rule)| {
            let role = rule(self).filter(|role| !self.rules_out(*role, reason))?;
            Some((role, reason))
        });
        let is_called_platform = || {
            self.part
                .called()
                .any(|name| name.eq_ignore_ascii_case("platform"))
        };
        let is_line = matches!(self.part.only_shape(), Some(Shape::Line(_)));
        let (role, reason) = match answer {
            None => return Verdict::default(),
            Some((Role::Ground | Role::OneWay, _)) if self.moves => (Role::Platform, Reason::Moves),
            Some((Role::Hazard, _)) if self.moves => (Role::Eraser, Reason::Moves),
            Some((Role::Ground, _))
                if (is_line || self.layer.is_for_collisions) && is_called_platform() =>
            {
                (Role::OneWay, Reason::PlatformAsLine)
            }
            Some(answer) => answer,
        };
        Verdict {
            role: Some(role),
            reason,
            is_guess: self.is_guess(reason),
        }
    }
}

pub fn infer(drawing: &mut Drawing) {
    let map = MapFacts::of(drawing);
    for part in &mut drawing.parts {
        let layer = &map.layers[part.layer];
        let is_called_moving =
            layer.is_moving || part.called().any(|name| has_word(name, "moving"));
        let evidence = Evidence {
            part,
            own: strongest(&part.marks),
            named: role_by_name(part),
            moves: is_called_moving || has_motion(part, &drawing.measures),
            layer,
            map: &map,
        };
        part.verdict = evidence.verdict();
    }
}

/// With no ground so far, it is the layer with the most tiles that nothing is known of, or the
/// commonest such symbol. Returns whether there is ground now.
pub fn guess_ground(drawing: &mut Drawing) -> bool {
    if drawing
        .parts
        .iter()
        .any(|part| part.verdict.role.is_some_and(Role::is_floor))
    {
        return true;
    }
    let is_in_front = |layer: &Layer| {
        layer
            .names
            .iter()
            .any(|name| has_word(name, "foreground fg front"))
    };
    let in_front: Vec<_> = drawing.layers.iter().map(is_in_front).collect();
    // The parts that would be ground together have one number.
    let group_of = |index: usize, part: &Part| {
        let is_only_in_front = in_front[part.layer] && part.verdict.reason == Reason::LayerName;
        let is_open =
            part.form != Form::Object && (part.verdict.role.is_none() || is_only_in_front);
        is_open.then_some((
            part.layer,
            if part.form == Form::Symbol { index } else { 0 },
        ))
    };
    let mut counts = std::collections::BTreeMap::<_, usize>::new();
    for (index, part) in drawing.parts.iter().enumerate() {
        if let Some(group) = group_of(index, part) {
            *counts.entry(group).or_default() += part.count;
        }
    }
    // A layer that fills the map is its sky, unless it is the only one.
    let cells = drawing.frame.map_or(f64::INFINITY, |frame| {
        frame.size().component_div(&drawing.grid).product()
    });
    let rank = |((layer, _), count): &((usize, usize), usize)| {
        ((*count as f64) < 0.95 * cells, !in_front[*layer], *count)
    };
    let Some((chosen, _)) = counts.into_iter().max_by_key(rank) else {
        return false;
    };
    for (index, part) in drawing.parts.iter_mut().enumerate() {
        if group_of(index, part) == Some(chosen) {
            part.verdict = Verdict {
                role: Some(Role::Ground),
                reason: Reason::NothingElseIsGround,
                is_guess: true,
            };
        }
    }
    true
}
