//! One model that can move, with every clip that has been fitted to it so far. All its entities
//! share those. What is kept here is a pure function of the game's rigs.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use trefoil_core::{serde_json, suggest};
use trefoil_rig::{Bone, Clip, Retargeting, Rig, SharedRig};

use crate::motion::RootPath;
use crate::remedies::Remedies;
use crate::{Skeleton, Track};

/// How many additive tracks of one take are kept while nothing plays them.
const MAX_IDLE_TRACKS: usize = 64;

pub(crate) struct Rigged {
    pub path: String,
    pub rig: SharedRig,
    skeleton: OnceCell<Rc<Skeleton>>,
    takes: RefCell<BTreeMap<TakeKey, Result<Rc<Take>, String>>>,
    bone_remedies: Remedies,
    morph_remedies: Remedies,
}

/// The path of a file, and the index of a clip in it.
type TakeKey = (String, usize, Removed);

/// What has been taken out of a clip.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Removed {
    Nothing,
    Travel,
    TravelAndTurning,
}

/// A whole clip of some file, fitted to one model.
pub(crate) struct Take {
    pub clip: Clip,
    /// What was taken out of it.
    pub path: Option<RootPath>,
    /// By the bits of the time that they are relative to, if they are additive.
    tracks: RefCell<BTreeMap<Option<u32>, Rc<Track>>>,
}

impl Rigged {
    pub fn new(path: String, rig: SharedRig) -> Self {
        let (skeleton, takes, bone_remedies, morph_remedies) = Default::default();
        Self { path, rig, skeleton, takes, bone_remedies, morph_remedies }
    }

    pub fn skeleton(&self) -> &Rc<Skeleton> {
        self.skeleton.get_or_init(|| Skeleton::new(self.rig.clone()).into())
    }

    /// Clip `index` of `source` on this model, or else a clause that says why it does not fit.
    pub fn take(&self, source: &Self, index: usize, removed: Removed) -> Result<Rc<Take>, String> {
        let key = (source.path.clone(), index, removed);
        if let Some(known) = self.takes.borrow().get(&key) {
            return known.clone();
        }
        let original = &source.rig.clips[index];
        let fitted = if removed != Removed::Nothing {
            let whole = self.take(source, index, Removed::Nothing)?;
            let turns = removed == Removed::TravelAndTurning;
            let (clip, path) = RootPath::extract(&self.rig, &whole.clip, turns);
            Ok((clip, Some(path)))
        } else if source.path == self.path {
            Ok((original.clone(), None))
        } else {
            Retargeting::new(&source.rig, &self.rig).map(|way| (way.clip(original), None))
        };
        let take =
            fitted.map(|(clip, path)| Take { clip, path, tracks: RefCell::default() }.into());
        self.takes.borrow_mut().entry(key).or_insert(take).clone()
    }

    /// The remedy for a name that [`find_node`] does not know.
    pub fn suggest_bone(&self, name: &str) -> String {
        self.bone_remedies.of(name, || {
            let bones = self.rig.humanoid.iter().flat_map(|it| it.bones.keys());
            let bones: Vec<_> = bones.filter_map(|bone| serde_json::to_value(bone).ok()).collect();
            let nodes = self.rig.nodes.iter().map(|node| node.name.as_str());
            suggest(name, bones.iter().filter_map(|bone| bone.as_str()).chain(nodes))
        })
    }

    /// The remedy for a name that no morph has.
    pub fn suggest_morph(&self, name: &str) -> String {
        let names = self.rig.morphs.iter().map(|morph| morph.name.as_str());
        self.morph_remedies.of(name, || suggest(name, names))
    }

    /// The index of every morph of that name: a face may be made of several meshes.
    pub fn morphs_named(&self, name: &str) -> Vec<u32> {
        (0..).zip(&self.rig.morphs).filter(|it| it.1.name == name).map(|it| it.0).collect()
    }
}

impl Take {
    /// The clip as it is, or its difference from its pose at `reference` seconds.
    pub fn track(&self, skeleton: &Skeleton, reference: Option<f32>) -> Rc<Track> {
        let mut tracks = self.tracks.borrow_mut();
        if tracks.len() > MAX_IDLE_TRACKS {
            tracks.retain(|_, track| Rc::strong_count(track) > 1);
        }
        let bake = || match reference {
            Some(time) => Track::additive(skeleton, &self.clip, time).into(),
            None => Track::new(skeleton, &self.clip).into(),
        };
        tracks.entry(reference.map(f32::to_bits)).or_insert_with(bake).clone()
    }
}

/// The node of a humanoid bone, such as `leftHand`, or else the first node of that name.
pub fn find_node(rig: &Rig, name: &str) -> Option<u32> {
    nodes_named(rig, name).next()
}

/// [`find_node`], with every node that shares the name.
pub(crate) fn nodes_named(rig: &Rig, name: &str) -> impl Iterator<Item = u32> {
    let bone = rig.humanoid.as_ref().and_then(|it| it.bones.get(&Bone::named(name)?)).copied();
    let nodes = if bone.is_some() { &[][..] } else { &rig.nodes };
    bone.into_iter().chain((0..).zip(nodes).filter(move |it| it.1.name == name).map(|it| it.0))
}
