//! The calls that change what an Animator plays.

use trefoil_core::prelude::*;

use crate::animator::{MAX_SPEED, USUAL_FADE};
use crate::animators::Animators;
use crate::playback::{MAX_MORPH, Manner, Order, Verb};

record! {
    /// A state or a clip to fade to.
    pub(super) struct PlayOrder {
        /// The entity with the Animator.
        entity: EntityId = EntityId::NONE,
        /// The state or clip.
        name: Text = Text::EMPTY,
        /// How long the cross-fade takes.
        fade: f32 = USUAL_FADE => min(0.0).unit("s"),
        /// Multiplies its speed.
        speed: f32 = 1.0 => range(-MAX_SPEED, MAX_SPEED),
        /// What follows a one-shot, in place of the state's own choice.
        next: Text = Text::EMPTY,
        /// Whether the layer is given. If not, it is the state's own, or the base.
        has_layer: Flag = Flag::OFF,
        /// The name of the layer; "" is the base.
        layer: Text = Text::EMPTY,
        /// Whether loop is given. If not, a clip loops and a state does as it says.
        has_loop: Flag = Flag::OFF,
        /// Whether it goes round and round.
        r#loop: Flag = Flag::ON,
        /// Whether from is given.
        has_from: Flag = Flag::OFF,
        /// How far into it it starts.
        from: f32 = 0.0 => min(0.0).unit("s"),
    }
}

record! {
    /// A layer to stop.
    pub(super) struct StopOrder {
        /// The entity with the Animator.
        entity: EntityId = EntityId::NONE,
        /// The name of the layer; "" is the base.
        layer: Text = Text::EMPTY,
        /// How long the fade takes.
        fade: f32 = USUAL_FADE => min(0.0).unit("s"),
    }
}

record! {
    /// A new weight for a layer.
    pub(super) struct LayerWeightOrder {
        /// The entity with the Animator.
        entity: EntityId = EntityId::NONE,
        /// The name of the layer.
        name: Text = Text::EMPTY,
        /// How much it counts.
        weight: f32 = 1.0 => range(0.0, 1.0),
        /// How long the change takes.
        fade: f32 = 0.0 => min(0.0).unit("s"),
    }
}

record! {
    /// A new weight for the morph targets of one name.
    pub(super) struct MorphOrder {
        /// The entity with the Animator.
        entity: EntityId = EntityId::NONE,
        /// As in the model.
        name: Text = Text::EMPTY,
        /// Usually from 0 to 1.
        weight: f32 = 1.0 => range((-MAX_MORPH).into(), MAX_MORPH.into()),
        /// How long the change takes.
        fade: f32 = 0.0 => min(0.0).unit("s"),
        /// Whether the morph is left to the clips again, at once.
        release: Flag = Flag::OFF,
    }
}

pub(super) fn play(world: &mut World, it: PlayOrder) -> Result<(), Diagnostic> {
    let text = |text| world.arena.text(text).to_owned();
    let manner = Manner {
        speed: Some(it.speed),
        // Something can only follow what ends.
        is_looping: (it.has_loop.get().then_some(it.r#loop.get()))
            .or((it.next != Text::EMPTY).then_some(false)),
        from: it.has_from.get().then_some(it.from),
        next: (it.next != Text::EMPTY).then(|| text(it.next)),
    };
    let layer = it.has_layer.get().then(|| text(it.layer));
    give(world, it.entity, it.name, it.fade, Verb::Play { layer, manner })
}

pub(super) fn stop(world: &mut World, it: StopOrder) -> Result<(), Diagnostic> {
    give(world, it.entity, it.layer, it.fade, Verb::Stop)
}

pub(super) fn set_weight(world: &mut World, it: LayerWeightOrder) -> Result<(), Diagnostic> {
    give(world, it.entity, it.name, it.fade, Verb::SetWeight(it.weight))
}

pub(super) fn set_morph(world: &mut World, it: MorphOrder) -> Result<(), Diagnostic> {
    let weight = (!it.release.get()).then_some(it.weight);
    give(world, it.entity, it.name, it.fade, Verb::SetMorph(weight))
}

fn give(
    world: &mut World,
    id: EntityId,
    name: Text,
    fade: f32,
    verb: Verb,
) -> Result<(), Diagnostic> {
    world.check_room()?;
    let order = Order { name: world.arena.text(name).to_owned(), fade, verb };
    world.with_state(|world, animators: &mut Animators| animators.order(world, id, order));
    Ok(())
}
