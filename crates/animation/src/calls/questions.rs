//! The calls that read what an Animator plays, and where that has put its model.

use std::borrow::Cow;

use trefoil_core::prelude::*;

use crate::animators::Animators;
use crate::library::Library;
use crate::machine::Fault;
use crate::playback::Playback;
use crate::{Poser, Recipe, find_node, recipe};

record! {
    /// An entity, and the name of some part of it.
    pub(super) struct AnimationQuestion {
        /// The entity with the Model.
        entity: EntityId = EntityId::NONE,
        /// The layer or the bone; for clips, the path of a model in place of the entity.
        name: Text = Text::EMPTY,
    }
}

record! {
    /// What a layer is playing.
    pub(super) struct LayerStatus {
        /// The state or clip.
        name: Text = Text::EMPTY,
        /// How far it is from its beginning, in this pass.
        time: f32 = 0.0 => unit("s"),
        /// How long one pass takes at the speeds of its clips.
        duration: f32 = 0.0 => unit("s"),
        /// From 0 at its beginning to 1 at its end.
        progress: f32 = 0.0,
        /// How far it has faded in.
        weight: f32 = 0.0,
        /// Whether it goes round and round.
        r#loop: Flag = Flag::OFF,
        /// Whether it is a one-shot that has reached its end.
        finished: Flag = Flag::OFF,
    }
}

record! {
    /// How much a layer counts.
    pub(super) struct LayerWeight {
        /// From 0 to 1.
        weight: f32 = 0.0,
    }
}

record! {
    /// A clip that can be played.
    pub(super) struct ClipEntry {
        /// What it is played by.
        name: Text = Text::EMPTY,
        /// How long it takes, trimmed and at its own speed.
        duration: f32 = 0.0 => unit("s"),
    }
}

record! {
    /// A bone in world space.
    pub(super) struct BonePlace {
        /// Where its joint is.
        position: Vec3 = Vec3::ZERO => unit("m"),
        /// How it is turned.
        rotation: Quat = Quat::IDENTITY,
    }
}

record! {
    /// How far clips travelled in one tick.
    pub(super) struct RootTravel {
        /// In world space.
        translation: Vec3 = Vec3::ZERO => unit("m"),
        /// Anticlockwise from above.
        yaw: f32 = 0.0 => unit("rad"),
    }
}

type Answer<T> = Result<T, Diagnostic>;

pub(super) fn playing(world: &mut World, it: AnimationQuestion) -> Answer<Option<LayerStatus>> {
    let layer = layer(world, it, "animation.playing", |playback, index| {
        playback.layers[index].current.clone().filter(|play| !play.name.is_empty())
    });
    Ok(layer.flatten().map(|play| {
        let (phase, rate) = (play.phase[1], play.rate());
        let progress = if play.is_looping { phase - phase.floor() } else { phase };
        let duration = if rate > 0.0 { 1.0 / rate } else { 0.0 };
        LayerStatus {
            name: world.arena.add_text(&play.name),
            time: (progress * duration) as f32,
            duration: duration as f32,
            progress: progress as f32,
            weight: play.weight[1],
            r#loop: play.is_looping.into(),
            finished: play.is_finished().into(),
        }
    }))
}

pub(super) fn weight(world: &mut World, it: AnimationQuestion) -> Answer<LayerWeight> {
    let read = |playback: &Playback, index: usize| playback.layers[index].weight.value[1];
    Ok(LayerWeight { weight: layer(world, it, "animation.weight", read).unwrap_or(0.0) })
}

pub(super) fn clips(world: &mut World, it: AnimationQuestion) -> Answer<Vec<ClipEntry>> {
    let found: Vec<(String, f32)> = match view(world, it.entity) {
        Some(playback) => {
            let clips = playback.machine.clips.iter();
            let named = clips.flat_map(|clips| clips.names().map(move |name| (clips, name)));
            named
                .filter_map(|(clips, name)| Some((name.to_owned(), clips.seconds(name)?)))
                .collect()
        }
        None => {
            let library = world.state::<Library>();
            let model = library.model_of(world, it.entity);
            let model = model.or_else(|| library.model(world.arena.text(it.name)));
            let takes = model.into_iter().flat_map(|model| &model.rig.clips);
            let takes = takes.filter(|take| !take.channels.is_empty());
            takes.map(|take| (take.name.clone(), take.duration)).collect()
        }
    };
    let entry =
        |(name, duration): (String, f32)| ClipEntry { name: world.arena.add_text(&name), duration };
    Ok(found.into_iter().map(entry).collect())
}

pub(super) fn bone(world: &mut World, it: AnimationQuestion) -> Answer<Option<BonePlace>> {
    let Some(model) = world.state::<Library>().model_of(world, it.entity) else { return Ok(None) };
    let name = world.arena.text(it.name);
    let Some(node) = find_node(&model.rig, name) else {
        world.report(Fault::no_bone(model, name).in_place("animation.bone"));
        return Ok(None);
    };
    let (mut parts, mut poser) = (Recipe::default(), Poser::default());
    recipe(world, it.entity, &mut parts);
    poser.pose(&parts, 1.0);
    let model_from_node = poser.model_from_node(node);
    // A bone that is scaled to nothing points nowhere.
    let axes = [model_from_node.x_axis, model_from_node.y_axis].map(|axis| axis.truncate());
    let rotation = axes[0].try_normalize().zip(axes[0].cross(axes[1]).try_normalize());
    let rotation =
        rotation.map_or(Quat::IDENTITY, |(x, z)| Quat::from_rotation_axes(x, z.cross(x), z));
    let local = Transform { rotation, ..Transform::at(model_from_node.w_axis.truncate()) };
    let Transform { position, rotation, .. } = world.pose(it.entity).then(&local).normalized();
    Ok(Some(BonePlace { position, rotation }))
}

pub(super) fn root_motion(world: &mut World, it: AnimationQuestion) -> Answer<RootTravel> {
    let (translation, yaw) = view(world, it.entity).map(|it| it.travel).unwrap_or_default();
    Ok(RootTravel { translation, yaw })
}

fn view(world: &World, id: EntityId) -> Option<Cow<'_, Playback>> {
    world.state::<Animators>().view(world, id)
}

/// Reads the layer that a question names. A wrong name is reported.
fn layer<R>(
    world: &mut World,
    question: AnimationQuestion,
    call: &str,
    read: impl FnOnce(&Playback, usize) -> R,
) -> Option<R> {
    let playback = view(world, question.entity).filter(|it| !it.layers.is_empty())?;
    let index = playback.machine.layer(world.arena.text(question.name));
    let answer = index.map(|index| read(&playback, index));
    drop(playback);
    answer.map_err(|fault| world.report(fault.in_place(call))).ok()
}
