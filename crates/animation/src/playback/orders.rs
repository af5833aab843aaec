//! What scripts can tell a playback to do.

use serde::{Deserialize, Serialize};

use super::dial::Dial;
use super::{Context, Manner, Morph, Playback};
use crate::machine::Fault;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Order {
    /// Of the state, clip, layer or morph.
    pub name: String,
    pub fade: f32,
    pub verb: Verb,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Verb {
    Play {
        layer: Option<String>,
        manner: Manner,
    },
    Stop,
    SetWeight(f32),
    /// `None` leaves the morph to the clips again.
    SetMorph(Option<f32>),
}

impl Order {
    /// The call that it came from.
    pub fn call(&self) -> &'static str {
        match self.verb {
            Verb::Play { .. } => "animation.play",
            Verb::Stop => "animation.stop",
            Verb::SetWeight(_) => "animation.setWeight",
            Verb::SetMorph(_) => "animation.setMorph",
        }
    }
}

impl Playback {
    /// After a fault, nothing has changed.
    pub fn obey(&mut self, order: &Order, cx: &mut Context) -> Result<(), Fault> {
        let (machine, Order { name, fade, verb }) = (&self.machine, order);
        match verb {
            Verb::Play { layer, manner } => {
                let index =
                    layer.as_ref().map_or_else(|| machine.home_of(name), |it| machine.layer(it))?;
                let routine = machine.routine(index, name)?;
                manner.next.as_ref().map(|next| machine.routine(index, next)).transpose()?;
                let layer = &mut self.layers[index];
                if layer.enter(Some(routine), *fade, manner, cx)
                    && let Some(play) = &mut layer.current
                {
                    let transitions = (0..).zip(&machine.layers[index].transitions);
                    play.muted =
                        transitions.filter(|it| it.1.from.is_empty()).map(|it| it.0).collect();
                }
            }
            Verb::Stop => {
                let index = machine.layer(name)?;
                let start = machine.layers[index].start.clone().filter(|_| index == 0);
                self.layers[index].enter(start, *fade, &Manner::default(), cx);
            }
            Verb::SetWeight(weight) => {
                let index = machine.layer(name)?;
                if index == 0 {
                    let remedy = "Name one of the Animator's layers.";
                    return Err(Fault::new("T1001", "the base layer has no weight", remedy));
                }
                self.layers[index].weight.fade_to(*weight, *fade);
            }
            Verb::SetMorph(None) => self.morphs.retain(|morph| morph.name != *name),
            Verb::SetMorph(Some(weight)) => self.morph(name)?.weight.fade_to(*weight, *fade),
        }
        Ok(())
    }

    /// The morph of a name, which starts at the model's own weight if it has not been set before.
    pub(super) fn morph(&mut self, name: &str) -> Result<&mut Morph, Fault> {
        let known = self.morphs.iter().position(|morph| morph.name == name);
        let index = known.unwrap_or(self.morphs.len());
        if known.is_none() {
            let model = self.machine.model()?;
            let targets = model.morphs_named(name);
            let first = targets.first().ok_or_else(|| Fault::no_morph(model, name))?;
            let weight = Dial::at(model.rig.morphs[*first as usize].rest);
            self.morphs.push(Morph { name: name.to_owned(), weight, targets });
        }
        Ok(&mut self.morphs[index])
    }
}
