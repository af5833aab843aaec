//! The `Animator` and its events, as files and scripts see them.

use trefoil_core::prelude::*;

/// How many times as fast as it was made a clip can play, by any one setting.
pub(crate) const MAX_SPEED: f64 = 100.0;
/// The length of a fade that nobody has chosen (s).
pub(crate) const USUAL_FADE: f32 = 0.2;

component! {
    /// Plays clips on the entity's Model, as a state machine or as scripts ask.
    pub struct Animator [persist, replicate] {
        /// A file to take clips from, before the model's own. They are retargeted if need be.
        source: Asset = Asset::NONE,
        /// The state or clip that plays first; by default the first state. Changing it fades to the
        /// new one.
        start: Text = Text::EMPTY,
        /// Multiplies the speed of every clip, but not of fades. At 0 it pauses.
        speed: f32 = 1.0 => range(-MAX_SPEED, MAX_SPEED),
        /// Sets `rootMotion` for every clip that does not set `inPlace`.
        root_motion: Flag = Flag::OFF,
        /// Sets `inPlace` for every clip that does not set `rootMotion`.
        in_place: Flag = Flag::OFF,
        /// Clips of which there is more to say than their names.
        clips: List<AnimatorClip> = List::EMPTY,
        /// What the base layer can play, besides any clip.
        states: List<AnimatorState> = List::EMPTY,
        /// On each tick, the base layer takes the first that applies.
        transitions: List<AnimatorTransition> = List::EMPTY,
        /// What lies over the base, from the bottom up.
        layers: List<AnimatorLayer> = List::EMPTY,
        /// Weights of morph targets, in place of what clips give them.
        morphs: List<AnimatorMorph> = List::EMPTY,
    }
}

record! {
    /// A take of some file, or a part of one.
    pub struct AnimatorClip {
        /// What states and scripts call it.
        name: Text = Text::EMPTY,
        /// The file that it is in, if that is neither the Animator's source nor the model.
        source: Asset = Asset::NONE,
        /// Its name in the file; by default `name`, or else the only take of its own source.
        take: Text = Text::EMPTY,
        /// Where in the take it begins.
        start: f32 = 0.0 => min(0.0).unit("s"),
        /// Where in the take it ends; 0 is the end of the take.
        end: f32 = 0.0 => min(0.0).unit("s"),
        /// How many times as fast as it was made it plays. Below 0 it is reversed.
        speed: f32 = 1.0 => range(-MAX_SPEED, MAX_SPEED),
        /// Whether its travel and turning move the entity.
        root_motion: Flag = Flag::OFF,
        /// Whether its travel is taken out, and moves nothing.
        in_place: Flag = Flag::OFF,
        /// Moments that send an AnimationMarker.
        markers: List<AnimatorMarker> = List::EMPTY,
    }
}

record! {
    /// A named moment of a clip.
    pub struct AnimatorMarker {
        /// What the event calls it.
        name: Text = Text::EMPTY,
        /// When it is in the take, however the clip is trimmed.
        time: f32 = 0.0 => min(0.0).unit("s"),
    }
}

record! {
    /// A clip or a blend of clips, and how it is played.
    pub struct AnimatorState {
        /// What transitions and scripts call it.
        name: Text = Text::EMPTY,
        /// What it plays; by default the clip of its name.
        clip: Text = Text::EMPTY,
        /// The field that chooses in the blend, such as "CharacterController.velocity.level".
        x: Text = Text::EMPTY,
        /// A second field, for a blend in a plane.
        y: Text = Text::EMPTY,
        /// In place of one clip: several, which are mixed by how near they are to x and y.
        blend: List<AnimatorBlendPoint> = List::EMPTY,
        /// The time in which x and y go about two thirds of the way to their fields.
        smoothing: f32 = 0.1 => min(0.0).unit("s"),
        /// Multiplies the speed of its clips.
        speed: f32 = 1.0 => range(-MAX_SPEED, MAX_SPEED),
        /// Whether it goes round and round. If not, it is a one-shot.
        r#loop: Flag = Flag::ON,
        /// The state or clip that follows a one-shot.
        next: Text = Text::EMPTY,
        /// How long the fade after a one-shot takes.
        fade: f32 = USUAL_FADE => min(0.0).unit("s"),
        /// Whether a one-shot that nothing follows keeps its last key, as it does on the base
        /// layer, and does not fade out.
        hold: Flag = Flag::OFF,
    }
}

record! {
    /// A clip's place in a blend.
    pub struct AnimatorBlendPoint {
        /// The clip.
        clip: Text = Text::EMPTY,
        /// The value of the state's x at which it plays alone.
        x: f32 = 0.0,
        /// Likewise for y.
        y: f32 = 0.0,
    }
}

record! {
    /// A way from some states to another.
    pub struct AnimatorTransition {
        /// The states or clips that it leaves; by default any but `to`.
        from: List<Text> = List::EMPTY,
        /// The state or clip that it goes to. On a layer, "" fades the layer out.
        to: Text = Text::EMPTY,
        /// Tests of fields, such as "Health.current <= 0 && CharacterController.grounded".
        when: Text = Text::EMPTY,
        /// Whether it waits until a one-shot has finished, or a loop comes round.
        at_end: Flag = Flag::OFF,
        /// How long the cross-fade takes.
        fade: f32 = USUAL_FADE => min(0.0).unit("s"),
    }
}

record! {
    /// A state machine that lies over others.
    pub struct AnimatorLayer {
        /// What scripts and events call it.
        name: Text = Text::EMPTY,
        /// Humanoid bones or names of nodes, each with its descendants; by default all.
        bones: List<Text> = List::EMPTY,
        /// Whether it adds each clip's difference from its first key, and replaces nothing.
        additive: Flag = Flag::OFF,
        /// How much it counts.
        weight: f32 = 1.0 => range(0.0, 1.0),
        /// The state or clip that plays first; by default none.
        start: Text = Text::EMPTY,
        /// What it can play, besides any clip.
        states: List<AnimatorState> = List::EMPTY,
        /// On each tick, it takes the first that applies.
        transitions: List<AnimatorTransition> = List::EMPTY,
    }
}

record! {
    /// The weight of the morph targets of one name.
    pub struct AnimatorMorph {
        /// As in the model.
        name: Text = Text::EMPTY,
        /// Usually from 0 to 1.
        weight: f32 = 1.0,
    }
}

event! {
    /// An Animator entered a state, or began a clip.
    pub struct AnimationStarted {
        /// The entity with the Animator.
        entity: EntityId = EntityId::NONE,
        /// The name of the layer; "" is the base.
        layer: Text = Text::EMPTY,
        /// The state or clip.
        name: Text = Text::EMPTY,
    }
}

event! {
    /// A one-shot is over. Each that starts sends exactly one.
    pub struct AnimationEnded {
        /// The entity with the Animator.
        entity: EntityId = EntityId::NONE,
        /// The name of the layer; "" is the base.
        layer: Text = Text::EMPTY,
        /// The state or clip.
        name: Text = Text::EMPTY,
        /// Whether it reached its end, and was not interrupted.
        finished: Flag = Flag::OFF,
    }
}

event! {
    /// A clip passed one of its markers.
    pub struct AnimationMarker {
        /// The entity with the Animator.
        entity: EntityId = EntityId::NONE,
        /// The name of the layer; "" is the base.
        layer: Text = Text::EMPTY,
        /// The state or clip that is playing.
        state: Text = Text::EMPTY,
        /// The name of the marker.
        name: Text = Text::EMPTY,
    }
}

/// The nearest number within `limit` of zero, or zero for what is no number: scripts write anything.
#[inline]
pub(crate) fn within(value: f32, limit: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-limit, limit) }
}
