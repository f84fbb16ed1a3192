//! What each part of a map is, by the evidence in it: first what the part says of itself, then
//! what its layer says, and last a guess from a name.

use std::collections::HashSet;
use std::rc::Rc;

use super::drawing::{Drawing, Form, Layer, Part, Shape, Verdict};
use super::vocabulary::{Mark, Role, Sureness, has_word};

/// The surest of the nearest marks that say anything. "Touched" and a guess wait for anything surer.
fn reading(marks: &[Rc<[Mark]>]) -> Option<(Role, Sureness, &Mark)> {
    let surest = marks.iter().filter_map(|marks| {
        marks
            .iter()
            .filter_map(|mark| mark.says.map(|(role, sure)| (role, sure, mark)))
            .max_by_key(|it| it.1)
    });
    let above = |least| surest.clone().find(|it| it.1 > least);
    above(Sureness::Guessed)
        .or_else(|| above(Sureness::Touched))
        .or(surest.clone().next())
}

/// What is known of a layer as a whole.
#[derive(Default)]
struct Hints {
    /// From its marks, and from its name.
    marked: Option<Role>,
    named: Option<Role>,
    is_named_exactly: bool,
    is_for_collisions: bool,
    is_moving: bool,
    /// Its name has no other word for ground than "platforms".
    is_platforms: bool,
    /// The roles that its tiles say of themselves.
    tiles_say: HashSet<Role>,
    has_tiles: bool,
}

impl Hints {
    fn of(layer: &Layer) -> Self {
        let marked = reading(&layer.marks).map(|it| it.0);
        let name = layer
            .names
            .iter()
            .find(|name| Role::of_name(name).is_some())
            .map_or("", |it| it);
        let (named, says) = (Role::of_name(name), |words: &[&str]| has_word(name, words));
        let is_solid = says(&["collision", "collider", "collidable", "collide", "solid"]);
        Self {
            marked,
            named,
            is_named_exactly: Role::named(name).is_some(),
            is_for_collisions: marked == Some(Role::Ground)
                || (is_solid && named == Some(Role::Ground)),
            is_moving: layer.names.iter().any(|name| has_word(name, &["moving"])),
            is_platforms: says(&["platform"]) && !is_solid && !says(&["ground", "terrain", "wall"]),
            ..Self::default()
        }
    }
}

/// What is known of the whole map.
struct Survey {
    layers: Vec<Hints>,
    /// The roles that parts say of themselves, or are named for.
    claimed: HashSet<Role>,
    /// The marks that make tiles ground in a layer that is not scenery.
    solid_marks: HashSet<String>,
    has_collision_layer: bool,
    has_terrain_layer: bool,
}

fn verdict(role: Role, reason: &'static str) -> Verdict {
    Verdict {
        role: Some(role),
        mark: None,
        reason,
    }
}

impl Survey {
    fn of(drawing: &Drawing) -> Self {
        let mut layers: Vec<_> = drawing.layers.iter().map(Hints::of).collect();
        let (mut claimed, mut solid_marks, mut has_collision_layer) =
            (HashSet::new(), HashSet::new(), false);
        for part in drawing
            .parts
            .iter()
            .filter(|it| !drawing.layers[it.layer].has_parallax)
        {
            let (layer, own) = (&mut layers[part.layer], reading(&part.marks));
            claimed.extend(
                own.map(|it| it.0)
                    .or_else(|| part.names.iter().find_map(|it| Role::of_name(it))),
            );
            has_collision_layer |= layer.is_for_collisions;
            if part.is_art {
                layer.tiles_say.extend(own.map(|it| it.0));
            }
            if part.form == Form::Tile {
                layer.has_tiles = true;
                let is_solid =
                    |it: &(Role, _, _)| it.0 == Role::Ground && layer.named != Some(Role::Ignore);
                solid_marks.extend(own.filter(is_solid).map(|it| it.2.text()));
            }
        }
        let is_terrain =
            |it: &Hints| it.has_tiles && it.named == Some(Role::Ground) && !it.is_platforms;
        Self {
            has_terrain_layer: layers.iter().any(is_terrain),
            layers,
            claimed,
            solid_marks,
            has_collision_layer,
        }
    }

    fn judge(&self, part: &Part, layer: &Layer) -> Verdict {
        let (hints, own) = (&self.layers[part.layer], reading(&part.marks));
        let is_scenery = hints.marked.or(hints.named) == Some(Role::Ignore);
        let marked = |role| Verdict {
            role: Some(role),
            mark: own.map(|it| it.2.text()),
            reason: "",
        };
        let is_text = matches!(
            part.placings.first().map(Vec::as_slice),
            Some([Shape::Text(..)])
        );
        let says_ours = own.is_some_and(|it| it.1 == Sureness::Ours);
        let outside = || self.by_layer_or_name(part, hints);
        match own {
            _ if part.is_path => Verdict::default(),
            _ if layer.has_parallax && !says_ours => {
                verdict(Role::Ignore, "scenery, as it has parallax")
            }
            _ if reading(&layer.marks)
                .is_some_and(|it| it.0 == Role::Ignore && it.1 > Sureness::NotSolid)
                && !says_ours =>
            {
                verdict(Role::Ignore, "its layer is marked so")
            }
            _ if is_text && !says_ours => verdict(Role::Note, ""),
            Some((Role::Ground, _, mark))
                if is_scenery
                    && part.form != Form::Object
                    && (self.solid_marks.contains(&mark.text()) || part.form == Form::AutoTile) =>
            {
                Verdict {
                    reason: "a guess: the ground's own tiles, used as scenery",
                    ..marked(Role::Ignore)
                }
            }
            Some((_, Sureness::NotSolid, _)) => Some(outside())
                .filter(|it| it.role.is_some_and(|it| !it.is_floor()))
                .unwrap_or(marked(Role::Ignore)),
            Some((_, Sureness::Touched, _)) => {
                let is_more_exact = |it: &Verdict| {
                    it.role
                        .is_some_and(|it| ![Role::Ground, Role::Ignore].contains(&it))
                };
                let is_guessed_one_way = hints.is_platforms && hints.named == Some(Role::Ground);
                Some(outside())
                    .filter(|it| is_more_exact(it) && !is_guessed_one_way)
                    .unwrap_or(marked(Role::Ground))
            }
            Some((_, Sureness::Guessed, _))
                if part.names.iter().any(|it| Role::of_name(it).is_some()) =>
            {
                outside()
            }
            Some((role, Sureness::Guessed, _)) => Verdict {
                reason: "a guess from that property's name",
                ..marked(role)
            },
            Some((role, ..)) => marked(role),
            None => match outside() {
                Verdict { role: None, .. } if part.has_shapes => Verdict {
                    mark: Some("collision shapes".into()),
                    ..verdict(Role::Ground, "")
                },
                verdict => verdict,
            },
        }
    }

    fn by_layer_or_name(&self, part: &Part, hints: &Hints) -> Verdict {
        let by_name = part
            .names
            .iter()
            .find_map(|name| Some((Role::of_name(name)?, name)));
        match (hints.marked, by_name) {
            // A layer that is solid may hold a coin, and one that is not may hold spikes.
            (Some(role), None | Some((Role::Ground, _))) => verdict(role, "its layer is marked so"),
            (Some(role), _) if ![Role::Ground, Role::Ignore].contains(&role) => {
                verdict(role, "its layer is marked so")
            }
            (_, Some((role, name)))
                if role != Role::Ground
                    || hints.named.is_none_or(|it| it == role || it == Role::Star) =>
            {
                verdict(
                    role,
                    if Role::named(name).is_some() {
                        ""
                    } else {
                        "a guess from its name"
                    },
                )
            }
            _ => hints
                .named
                .and_then(|role| self.by_layer_name(part, hints, role))
                .unwrap_or_default(),
        }
    }

    fn by_layer_name(&self, part: &Part, hints: &Hints, role: Role) -> Option<Verdict> {
        let is_point = !part.placings.is_empty()
            && part
                .placings
                .iter()
                .all(|it| Shape::bounds_of(it).size().amax() == 0.0);
        let is_overruled = match role {
            _ if part.is_art && !part.has_shapes && hints.tiles_say.contains(&role) => true,
            Role::Start | Role::Goal => self.claimed.contains(&role),
            // "Ground" may be mere art, if something else says more exactly what is solid.
            Role::Ground => {
                is_point
                    || part.form == Form::AutoTile && self.claimed.contains(&role)
                    || ((part.form != Form::Object || part.is_art)
                        && self.has_collision_layer
                        && !hints.is_for_collisions
                        && !hints.is_platforms)
            }
            _ => false,
        };
        (!is_overruled).then(|| match role {
            Role::Ground
                if hints.is_platforms && part.form == Form::Tile && self.has_terrain_layer =>
            {
                verdict(Role::OneWay, "a guess, as another layer is the ground")
            }
            Role::Ignore => verdict(role, "a guess from its layer's name"),
            _ => verdict(
                role,
                if hints.is_named_exactly {
                    ""
                } else {
                    "a guess from its layer's name"
                },
            ),
        })
    }

    /// What its shape or its motion says besides.
    fn refined(&self, part: &Part, verdict: Verdict) -> Verdict {
        let hints = &self.layers[part.layer];
        let moves = part.has_motion()
            || hints.is_moving
            || part.called().any(|it| has_word(it, &["moving"]));
        let is_platform = part
            .called()
            .any(|name| name.eq_ignore_ascii_case("platform"));
        let is_line = matches!(
            part.placings.first().map(Vec::as_slice),
            Some([Shape::Line(_)])
        );
        match verdict.role {
            Some(Role::Ground | Role::OneWay) if moves => Verdict {
                role: Some(Role::Platform),
                ..verdict
            },
            Some(Role::Hazard) if moves => Verdict {
                role: Some(Role::Eraser),
                ..verdict
            },
            Some(Role::Ground) if is_platform && (is_line || hints.is_for_collisions) => Verdict {
                role: Some(Role::OneWay),
                reason: "a guess, as it is a platform among collision shapes or a bare line",
                ..verdict
            },
            _ => verdict,
        }
    }
}

pub fn infer(drawing: &mut Drawing) {
    let survey = Survey::of(drawing);
    for part in &mut drawing.parts {
        part.verdict = survey.refined(part, survey.judge(part, &drawing.layers[part.layer]));
    }
}

/// With no ground so far, it is the layer with the most tiles that nothing is known of. Returns
/// whether there is ground now.
pub fn fall_back(drawing: &mut Drawing) -> bool {
    if drawing
        .parts
        .iter()
        .any(|it| it.verdict.role.is_some_and(Role::is_floor))
    {
        return true;
    }
    let is_in_front = |layer: &Layer| {
        !layer.has_parallax
            && layer.marks.iter().all(|it| it.is_empty())
            && layer
                .names
                .iter()
                .any(|it| has_word(it, &["foreground", "fg", "front"]))
    };
    let in_front: Vec<_> = drawing.layers.iter().map(is_in_front).collect();
    let is_candidate = |part: &Part| {
        let Verdict { role, mark, .. } = &part.verdict;
        let is_guessed_scenery = in_front[part.layer] && mark.is_none() && part.verdict.is_guess();
        part.form != Form::Object && (role.is_none() || is_guessed_scenery)
    };
    let mut counts = vec![0; drawing.layers.len()];
    drawing
        .parts
        .iter()
        .filter(|it| is_candidate(it))
        .for_each(|it| counts[it.layer] += it.count);
    // A layer that fills the map is its sky, unless it is the only one.
    let cells = drawing.frame.map_or(f64::INFINITY, |it| {
        it.size().component_div(&drawing.grid).product()
    });
    let rank = |layer: &usize| {
        (
            (counts[*layer] as f64) < 0.95 * cells,
            !in_front[*layer],
            counts[*layer],
        )
    };
    let Some(layer) = (0..counts.len())
        .filter(|it| counts[*it] > 0)
        .max_by_key(rank)
    else {
        return false;
    };
    for part in drawing
        .parts
        .iter_mut()
        .filter(|it| it.layer == layer && is_candidate(it))
    {
        part.verdict = verdict(Role::Ground, "a guess, as nothing else is ground");
    }
    true
}
