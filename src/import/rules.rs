//! What each part of a map is: the first of [`Evidence::rules`] that has an answer, and is not ruled out.

use std::collections::HashSet;

use super::drawing::{Drawing, Form, Layer, Part};
use super::mark::Strength::{self, *};
use super::mark::{Claim, Mark, strongest};
use super::names::list_contents;
use super::role::Role::{self, *};
use super::shape::Shape;
use super::vocabulary::{SOLID, has_word};
use crate::file::Error;

/// A layer that fills this share of the map is its sky.
const SKY_SHARE: f64 = 0.95;

#[derive(Clone, Copy, Default)]
pub struct Verdict {
    pub role: Option<Role>,
    pub reason: Reason,
    pub is_guess: bool,
}

impl Verdict {
    pub fn certain(role: Role, reason: Reason) -> Self {
        Self {
            role: Some(role),
            reason,
            is_guess: false,
        }
    }

    pub fn is_used(self) -> bool {
        !matches!(self.role, None | Some(Ignore))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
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

/// What is known of a layer as a whole.
struct LayerFacts {
    claim: Option<Claim>,
    /// The role that its name suggests.
    named: Option<Role>,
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

fn role_if_as_strong(claim: Option<Claim>, least: Strength) -> Option<Role> {
    let claim = claim?;
    (claim.strength >= least).then_some(claim.role)
}

impl LayerFacts {
    fn of(layer: &Layer) -> Self {
        let claim = strongest(&layer.marks).map(|(_, claim)| claim);
        let name = layer
            .names()
            .find(|name| Role::of_name(name).is_some())
            .unwrap_or_default();
        let named = Role::of_name(name);
        let is_named_solid = named == Some(Ground) && has_word(name, SOLID);
        Self {
            claim,
            named,
            is_for_collisions: is_named_solid || claim.is_some_and(|claim| claim.role == Ground),
            is_moving: layer.names().any(|name| has_word(name, "moving")),
            is_platforms: has_word(name, "platform")
                && !is_named_solid
                && !has_word(name, "ground terrain wall"),
            claimed: HashSet::new(),
        }
    }
}

impl MapFacts {
    fn of(drawing: &Drawing) -> Self {
        let mut map = Self {
            layers: drawing
                .layers
                .iter()
                .map(|layer| LayerFacts::of(layer))
                .collect(),
            ..Self::default()
        };
        for part in drawing.parts.iter().filter(|part| !part.layer.has_parallax) {
            let layer = &mut map.layers[part.layer.index];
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
            map.has_terrain_layer |= layer.named == Some(Ground) && !layer.is_platforms;
            if let Some((mark, claim)) = own
                && claim.role == Ground
                && layer.named != Some(Ignore)
            {
                map.ground_marks.insert(mark.text());
                map.says_what_is_solid |= claim.is_exact;
            }
        }
        map
    }
}

impl Evidence<'_> {
    /// Each rule's answer, in order. What the map says comes before what its names suggest, and a
    /// thing's own word before its layer's.
    #[rustfmt::skip]
    fn rules(&self) -> [(Reason, Option<Role>); 17] {
        let Self { part, layer, named, .. } = *self;
        let own_claim = |least| role_if_as_strong(self.own.map(|(_, claim)| claim), least);
        let layer_claim = |least| role_if_as_strong(layer.claim, least);
        [
            (Reason::FollowedAsPath, part.is_path.then_some(Ignore)),
            (Reason::OwnMark, own_claim(Explicit)),
            (Reason::Parallax, part.layer.has_parallax.then_some(Ignore)),
            (Reason::LayerMark, layer_claim(Touched).filter(|role| *role == Ignore)),
            (Reason::Text, matches!(part.only_shape(), Some(Shape::Text(..))).then_some(Note)),
            (Reason::GroundTilesAsScenery, self.is_ground_tile_as_scenery().then_some(Ignore)),
            (Reason::OwnMark, own_claim(Weak)),
            (Reason::OwnMark, own_claim(PartOfName).filter(|_| named.is_none())),
            // A layer that is solid may hold a coin, and one that is not may hold spikes.
            (Reason::LayerMark, layer_claim(NotSolid).filter(|role| !matches!(role, Ground | Ignore))),
            (Reason::OwnName, named.filter(|role| *role != Ground)),
            (Reason::LayerMark, layer_claim(NotSolid)),
            (Reason::OwnName, named.filter(|_| matches!(layer.named, None | Some(Ground | Star)))),
            (Reason::PlatformsBesideTerrain, self.is_platform_beside_terrain().then_some(OneWay)),
            (Reason::LayerName, layer.named.filter(|role| self.layer_name_applies(*role))),
            (Reason::OwnMark, own_claim(Member)),
            (Reason::CollisionShapes, part.has_shapes.then_some(Ground)),
            (Reason::UsualSymbol, part.usual_role),
        ]
    }

    /// Tiles carry their marks into every layer, also one that is only a backdrop.
    fn is_ground_tile_as_scenery(&self) -> bool {
        let Some((mark, claim)) = self.own else {
            return false;
        };
        claim.role == Ground
            && self.part.form != Form::Object
            && role_if_as_strong(self.layer.claim, NotSolid).or(self.layer.named) == Some(Ignore)
            && (self.part.form == Form::AutoTile || self.map.ground_marks.contains(&mark.text()))
    }

    fn is_platform_beside_terrain(&self) -> bool {
        self.layer.named == Some(Ground)
            && self.layer.is_platforms
            && self.part.form == Form::Tile
            && self.map.has_terrain_layer
            && self.layer_name_applies(Ground)
    }

    /// A layer's name gives no role that other things claim for themselves: in a layer "Spikes" where
    /// some tiles are marked as hazards, the unmarked ones are decoration.
    fn layer_name_applies(&self, role: Role) -> bool {
        let part = self.part;
        match role {
            _ if part.is_art && !part.has_shapes && self.layer.claimed.contains(&role) => false,
            Start | Goal => !self.map.claimed.contains(&role),
            Ground if part.form == Form::AutoTile => !self.map.claimed.contains(&role),
            Ground => !part.only_shape().is_some_and(Shape::is_point),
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
        let is_by_name = matches!(reason, Reason::OwnName | Reason::LayerName);
        let is_beside_terrain = reason == Reason::PlatformsBesideTerrain;
        let is_from_outside = is_by_name || is_beside_terrain || reason == Reason::LayerMark;
        match self.own.map(|(_, claim)| claim.strength) {
            Some(NotSolid) => is_from_outside && role.is_floor(),
            // Only something more exact than ground can take the place of "it is touched".
            Some(Touched) => {
                is_beside_terrain
                    || (is_from_outside && role == Ground)
                    || (is_by_name && role == Ignore)
            }
            _ => role == Ground && self.is_guess(reason) && self.is_outside_what_is_solid(),
        }
    }

    /// Where the map says what is solid, names do not add to it. Bare shapes in a layer of ground
    /// are there only to be solid, and what moves cannot be said in a collision layer.
    fn is_outside_what_is_solid(&self) -> bool {
        let is_bare_ground =
            self.part.form == Form::Object && !self.part.is_art && self.layer.named == Some(Ground);
        self.map.says_what_is_solid
            && !self.layer.is_for_collisions
            && !is_bare_ground
            && !self.moves
    }

    fn verdict(&self) -> Verdict {
        let mut answers = self
            .rules()
            .into_iter()
            .filter_map(|(reason, role)| Some((role?, reason)));
        let answer = answers.find(|&(role, reason)| !self.rules_out(role, reason));
        let is_called_platform = self
            .part
            .called()
            .any(|name| name.eq_ignore_ascii_case("platform"));
        let is_line = matches!(self.part.only_shape(), Some(Shape::Line(_)));
        let (role, reason) = match answer {
            None => return Verdict::default(),
            Some((Ground | OneWay, _)) if self.moves => (MovingPlatform, Reason::Moves),
            Some((Hazard, _)) if self.moves => (Eraser, Reason::Moves),
            Some((Ground, _))
                if (is_line || self.layer.is_for_collisions) && is_called_platform =>
            {
                (OneWay, Reason::PlatformAsLine)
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
        let layer = &map.layers[part.layer.index];
        let is_called_moving =
            layer.is_moving || part.called().any(|name| has_word(name, "moving"));
        let travels = drawing
            .measures
            .travel(part)
            .iter()
            .flatten()
            .any(|number| *number != 0.0);
        let evidence = Evidence {
            part,
            own: strongest(&part.marks),
            named: role_by_name(part),
            moves: is_called_moving || travels || part.path.is_some(),
            layer,
            map: &map,
        };
        part.verdict = evidence.verdict();
    }
}

/// With no ground so far, it is the layer with the most tiles that nothing is known of, or the
/// commonest such symbol.
pub fn ensure_ground(drawing: &mut Drawing) -> Result<(), Error> {
    if drawing
        .parts
        .iter()
        .any(|part| part.verdict.role.is_some_and(Role::is_floor))
    {
        return Ok(());
    }
    let is_in_front = |part: &Part| {
        part.layer
            .names()
            .any(|name| has_word(name, "foreground fg front"))
    };
    let could_be_ground = |part: &&mut Part| {
        let is_only_in_front = part.verdict.reason == Reason::LayerName && is_in_front(part);
        part.form != Form::Object && (part.verdict.role.is_none() || is_only_in_front)
    };
    let mut candidates: Vec<_> = drawing.parts.iter_mut().filter(could_be_ground).collect();
    let cells = drawing.frame.map_or(f64::INFINITY, |frame| {
        frame.size().component_div(&drawing.tile_size).product()
    });
    let groups =
        candidates.chunk_by_mut(|a, b| a.layer.index == b.layer.index && a.form != Form::Symbol);
    let likeliest = groups.max_by_key(|group| {
        let count: usize = group.iter().map(|part| part.count).sum();
        (
            (count as f64) < SKY_SHARE * cells,
            !is_in_front(group[0]),
            count,
        )
    });
    let Some(group) = likeliest else {
        let help = format!(
            "name it with --role NAME=ground; {}",
            list_contents(drawing)
        );
        return Err(Error::new(
            "nothing in this map says which of it is ground",
            help,
        ));
    };
    for part in group {
        part.verdict = Verdict {
            role: Some(Ground),
            reason: Reason::NothingElseIsGround,
            is_guess: true,
        };
    }
    Ok(())
}
