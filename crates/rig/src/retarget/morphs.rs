//! Carries morph channels over by the morphs' names.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Channel, Clip, Morph, Property, Rig};

/// A node, and the index of a morph target of its mesh.
type Slot = (usize, u32);

/// The target's morphs that each of the source's drives.
pub(super) struct Morphs(BTreeMap<Slot, Vec<Slot>>);

impl Morphs {
    /// `partner` gives the target's node for one of the source's. There, a morph needs no real name.
    /// Elsewhere it drives all of its name, since a face is often several meshes.
    pub fn new(source: &Rig, target: &Rig, partner: impl Fn(usize) -> Option<usize>) -> Self {
        let mut by_name: BTreeMap<&str, Vec<Slot>> = BTreeMap::new();
        for (slot, morph) in slots(target) {
            by_name.entry(&morph.name).or_default().push(slot);
        }
        let matches = slots(source).filter_map(|(slot, morph)| {
            let mut named = by_name.get(morph.name.as_str())?.clone();
            let is_partner = |other: &Slot| partner(slot.0) == Some(other.0);
            if let Some(&same) = named.iter().find(|it| is_partner(it) && it.1 == slot.1) {
                named = vec![same];
            } else if named.iter().any(is_partner) || morph.name.parse::<u32>().is_ok() {
                named.retain(is_partner);
            }
            (!named.is_empty()).then_some((slot, named))
        });
        Self(matches.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn channels(&self, clip: &Clip) -> Vec<Channel> {
        let (mut channels, mut taken) = (Vec::new(), BTreeSet::new());
        for channel in &clip.channels {
            let Property::Morph(index) = channel.property else { continue };
            for &slot in self.0.get(&(channel.node as usize, index)).into_iter().flatten() {
                if taken.insert(slot) {
                    let (node, property) = (slot.0 as u32, Property::Morph(slot.1));
                    channels.push(Channel { node, property, ..channel.clone() });
                }
            }
        }
        channels
    }

    /// The name of a morph of the source, if it drives nothing.
    pub fn unmatched(&self, source: &Rig, node: usize, index: u32) -> Option<String> {
        let (slot, morph) = slots(source).find(|&(slot, _)| slot == (node, index))?;
        (!self.0.contains_key(&slot)).then(|| morph.name.clone())
    }
}

fn slots(rig: &Rig) -> impl Iterator<Item = (Slot, &Morph)> {
    let meshes = rig.morphs.chunk_by(|a, b| a.node == b.node);
    meshes.flat_map(|mesh| (0..).zip(mesh).map(|(index, it)| ((it.node as usize, index), it)))
}
