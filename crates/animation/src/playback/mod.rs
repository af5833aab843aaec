//! Where one entity's Animator has come to. It only reads the world, and tells what happened as news.
//!
//! It refers to its machine by names alone, so it goes on across a restore, a script swap, and any
//! change of the Animator or the model, with all that still has a meaning.

mod dial;
mod layer;
mod news;
mod orders;
mod play;
mod root;

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;

use crate::Recipe;
use crate::animator::within;
use crate::machine::Machine;
use dial::Dial;
use layer::Layer;
pub(crate) use news::{News, What};
pub(crate) use orders::{Order, Verb};
pub(crate) use play::Manner;
use root::RootMotion;

/// How far from zero the weight of a morph can be.
pub(crate) const MAX_MORPH: f32 = 100.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Playback {
    /// In a new or restored one, a blank that has no entity's key.
    #[serde(skip)]
    pub machine: Rc<Machine>,
    /// One for each of the machine's, once it has been fitted.
    pub layers: Vec<Layer>,
    morphs: Vec<Morph>,
    /// The morphs that the Animator set, to tell when it sets others.
    declared: Vec<(String, f32)>,
    /// The offset in world space and the turn of the last tick.
    pub travel: (Vec3, f32),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Morph {
    name: String,
    weight: Dial,
    /// Indices into the rig's morphs.
    #[serde(skip)]
    targets: Vec<u32>,
}

/// One entity's surroundings, and what its playback has to tell them.
pub(crate) struct Context<'a> {
    pub world: &'a World,
    pub id: EntityId,
    /// The Animator's.
    pub speed: f32,
    /// How much time passes for the entity in this tick.
    pub seconds: f64,
    pub news: &'a mut News,
}

impl Context<'_> {
    fn tell(&mut self, layer: &str, name: &str, what: What) {
        self.news.add(what, [layer, name, ""]);
    }
}

impl Playback {
    /// Goes on under another machine.
    pub fn fit(&mut self, machine: Rc<Machine>, cx: &mut Context) {
        let mut old = std::mem::take(&mut self.layers);
        for (index, plan) in machine.layers.iter().enumerate() {
            let known = old.iter().position(|layer| layer.name == plan.name);
            let mut layer = known.map_or_else(|| Layer::named(&plan.name), |at| old.remove(at));
            layer.fit(&machine, index, cx);
            self.layers.push(layer);
        }
        old.iter_mut().for_each(|layer| drop(layer.interrupt(cx)));

        let before = std::mem::replace(&mut self.declared, machine.morphs.clone());
        let has = |list: &[(String, f32)], name: &str| list.iter().any(|it| it.0 == name);
        self.morphs.retain_mut(|Morph { name, targets, .. }| {
            *targets = machine.model().map(|model| model.morphs_named(name)).unwrap_or_default();
            !targets.is_empty() && (has(&machine.morphs, name) || !has(&before, name))
        });
        self.machine = machine.clone();
        for (name, weight) in machine.morphs.iter().filter(|morph| !before.contains(morph)) {
            if let Ok(morph) = self.morph(name) {
                morph.weight = Dial::at(within(*weight, MAX_MORPH));
            }
        }
    }

    pub fn tick(&mut self, cx: &mut Context) -> RootMotion {
        self.morphs.iter_mut().for_each(|morph| morph.weight.tick(cx.seconds as f32));
        let mut motion = RootMotion::default();
        for (index, (layer, plan)) in self.layers.iter_mut().zip(&self.machine.layers).enumerate() {
            let own = layer.tick(&self.machine, index, cx);
            // Only a layer that takes the whole body has a say in where that goes.
            if plan.mask.is_none() && !plan.is_additive {
                let (below, weight) = (std::mem::take(&mut motion), layer.weight.value[1]);
                motion.add(below, 1.0 - weight * layer.cover());
                motion.add(own, weight);
            }
        }
        motion
    }

    /// Starts a recipe with its layers and morphs, unless it has no model.
    #[inline]
    pub fn write(&self, recipe: &mut Recipe) -> bool {
        let Some(clips) = &self.machine.clips else { return false };
        recipe.begin(clips.model.skeleton());
        for (layer, plan) in self.layers.iter().zip(&self.machine.layers) {
            recipe.add_layer(plan.mask.clone(), plan.is_additive, layer.samples());
        }
        for Morph { weight, targets, .. } in &self.morphs {
            recipe.morphs.extend(targets.iter().map(|&target| (target, weight.value[1])));
        }
        true
    }

    pub fn digest(&self, digest: &mut Digest) {
        self.layers.iter().for_each(|layer| layer.digest(digest));
        self.morphs.iter().for_each(|morph| morph.weight.digest(digest.text(&morph.name)));
        self.travel.0.extend(self.travel.1).to_array().into_iter().fold(digest, Digest::float);
    }

    pub fn is_sound(&self) -> bool {
        self.layers.iter().flat_map(Layer::plays).all(play::Play::is_sound)
    }
}
