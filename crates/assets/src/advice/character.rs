//! What makes a humanoid model playable: its facing, its size, and an entity that walks.

use glam::Vec3;
use serde_json::{Map, Value, json};
use trefoil_rig::{Bone, Humanoid, Rig};

use super::gaits::Gaits;
use super::placement::Resize;
use super::{Model, Suggestion, number, object, rounded};
use crate::Settings;
use crate::prepare::rotation;

/// The controller's own radius, for each metre of its own height.
const GIRTH: f32 = 0.35 / 1.8;
/// A stored pose can face this far from the way that its rig does (°).
const SLACK_DEGREES: f32 = 25.0;

/// A pack gets the settings that its characters share, and no entity.
pub(super) fn suggest(model: Model, is_pack: bool) -> Option<Suggestion> {
    let (humanoid, rig, settings) = (model.humanoid()?, model.rig?, model.settings);
    let mut changes = Map::new();
    let mut deeds = Vec::new();

    let (tilt, turn) = facing(humanoid, settings);
    if tilt != settings.tilt_degrees {
        changes.insert("tiltDegrees".into(), number(tilt.into()));
        deeds.push("stands it upright".to_owned());
    }
    if turn != settings.turn_degrees {
        changes.insert("turnDegrees".into(), number(turn.into()));
        deeds.push("turns it to face −Z".to_owned());
    }
    let mut height = humanoid.height;
    if let Some(resize) = Resize::of_person(height, settings) {
        height *= resize.factor;
        changes.insert("scale".into(), number(resize.scale(settings)));
        deeds.push(format!("makes it {} m tall", rounded(height, 3)));
    }
    if !is_pack && !settings.base_at_origin && stands_aside(rig, humanoid) {
        changes.insert("baseAtOrigin".into(), true.into());
        deeds.push("puts its feet at its origin".to_owned());
    }
    if changes.is_empty() && (is_pack || settings.prefab) {
        return None;
    }

    let tall = rounded(humanoid.height, 3);
    if is_pack {
        let message = format!(
            "They are characters, about {tall} m tall. For each, accepting {}.",
            series(&deeds)
        );
        return Some(Suggestion::new("character", message, changes.into()));
    }
    changes.insert("prefab".into(), true.into());
    deeds.push("writes a prefab that the player can steer".to_owned());
    let clips = Gaits::find(rig).describe();
    let message =
        format!("It is a character, {tall} m tall. Accepting {}. {clips}", series(&deeds));
    let entity = Some(entity(model, height));
    Some(Suggestion { entity, ..Suggestion::new("character", message, changes.into()) })
}

pub(super) fn entity(model: Model, height: f32) -> Map<String, Value> {
    let height = height.clamp(0.1, 500.0);
    let mut components = object(json!({
        "Transform": {},
        "Model": { "asset": model.path },
        "CharacterController": {
            "radius": number(rounded(height * GIRTH, 2)), "height": number(rounded(height, 3)),
        },
        "PlayerInput": {},
    }));
    let animator = model.rig.and_then(|rig| Gaits::find(rig).animator());
    components.extend(animator.map(|animator| ("Animator".to_owned(), animator)));
    components
}

/// The tilt and the turn, in degrees, that stand the source upright and face it along −Z.
fn facing(humanoid: &Humanoid, settings: &Settings) -> (f32, f32) {
    let source_from_model = rotation(settings.turn_degrees, settings.tilt_degrees).inverse();
    let [up, forward] = [humanoid.up, humanoid.forward].map(|it| source_from_model * it);
    let mut tilts = [settings.tilt_degrees, 0.0, -90.0, 90.0, 180.0].into_iter();
    let tilt = tilts.find(|&it| (rotation(0.0, it) * up).y > 0.7).unwrap_or(settings.tilt_degrees);

    let forward = rotation(0.0, tilt) * forward;
    let exact = libm::atan2f(forward.x, -forward.z).to_degrees();
    let is_near =
        |turn: f32| ((turn - exact + 180.0).rem_euclid(360.0) - 180.0).abs() <= SLACK_DEGREES;
    let mut turns = [settings.turn_degrees, 0.0, 180.0, 90.0, -90.0].into_iter();
    (tilt, turns.find(|&turn| is_near(turn)).unwrap_or(exact.round()))
}

/// Whether the origin is anywhere but on the ground between its feet.
fn stands_aside(rig: &Rig, humanoid: &Humanoid) -> bool {
    let placed = rig.in_model_space(&rig.rest());
    let hips = humanoid.bones.get(&Bone::Hips).map(|&node| placed[node as usize].w_axis.truncate());
    let aside = hips.map_or(Vec3::ZERO, |hips| hips.reject_from(humanoid.up)).length();
    aside > humanoid.height * 0.5 || humanoid.floor.abs() > humanoid.height * 0.05
}

fn series(clauses: &[String]) -> String {
    match clauses {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => clauses.concat(),
    }
}
