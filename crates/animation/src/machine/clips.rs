//! What the name of a clip means to one Animator, and how such a clip is made ready to play.

use std::ops::Range;
use std::rc::Rc;

use trefoil_core::prelude::*;
use trefoil_core::suggest;
use trefoil_rig::{Bone, Clip, Property, Rig};

use super::{Fault, Part};
use crate::rigged::{Removed, Rigged};

/// A shorter clip than this is one pose (s).
pub(super) const LEAST_SECONDS: f32 = 1.0e-4;
/// A clip that ends up turned by less only sways, and the entity should not sway with it (radians).
const LEAST_TURN: f32 = 0.05;
/// Hips also twist in a roll or a blow. With no root bone to tell, a turn must be this large.
const LEAST_TURN_OF_HIPS: f32 = 0.35;
/// A take that ends up nearer to its start is in place already, and taking out the sway of its hips
/// would make its feet slide (a share of the model's height).
const LEAST_TRAVEL: f32 = 0.02;

pub(crate) struct Clips {
    pub model: Rc<Rigged>,
    pub(super) source: Option<Rc<Rigged>>,
    /// For the clips that do not say.
    pub(super) root: Root,
    pub(super) declared: Vec<(String, Result<Cut, Fault>)>,
}

/// What becomes of a clip's travel.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Root {
    Kept,
    InPlace,
    Moving,
}

/// A part of a take, and how it is played.
#[derive(Clone)]
pub(super) struct Cut {
    pub file: Rc<Rigged>,
    pub take: usize,
    pub span: Range<f32>,
    pub speed: f32,
    pub root: Root,
    /// Each with its share of the span.
    pub markers: Vec<(String, f64)>,
}

impl Root {
    pub fn or(self, root_motion: Flag, in_place: Flag) -> Self {
        match (root_motion.get(), in_place.get()) {
            (true, _) => Self::Moving,
            (false, true) => Self::InPlace,
            (false, false) => self,
        }
    }
}

impl Cut {
    /// How long it plays; zero for a pose.
    pub fn seconds(&self) -> f32 {
        let seconds = (self.span.end - self.span.start) / self.speed.abs();
        if seconds.is_finite() && seconds >= LEAST_SECONDS { seconds } else { 0.0 }
    }
}

impl Clips {
    /// Every name that is worth playing, once, in the order in which names are looked for.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let declared = self.declared.iter().map(|(name, _)| name.as_str());
        let takes = self.files().flat_map(|file| &file.rig.clips).filter(|it| has_keys(it));
        let mut seen = std::collections::BTreeSet::new();
        declared.chain(takes.map(|take| take.name.as_str())).filter(move |&name| seen.insert(name))
    }

    /// How long a clip plays.
    pub fn seconds(&self, name: &str) -> Option<f32> {
        Some(self.find(name)?.ok()?.seconds())
    }

    /// `None` if there is no such clip, and a fault if it is declared wrongly.
    pub(super) fn find(&self, name: &str) -> Option<Result<Cut, Fault>> {
        match self.declared.iter().find(|(known, _)| known == name) {
            Some((_, cut)) => Some(cut.clone()),
            None => self.files().find_map(|file| self.whole(file, take_named(file, name)?)).map(Ok),
        }
    }

    pub(super) fn require(&self, name: &str) -> Result<Cut, Fault> {
        self.find(name).unwrap_or_else(|| {
            let clause = format!("there is no clip \"{name}\"");
            Err(Fault::new("T1002", clause, self.suggest(name, self.names())))
        })
    }

    /// The remedy for a name that is none of the `known`.
    pub(super) fn suggest<'a>(&self, name: &str, known: impl Iterator<Item = &'a str>) -> String {
        match self.names().next() {
            Some(_) => suggest(name, known),
            None => {
                format!("{} has no clips: set source to a file that has some.", self.model.path)
            }
        }
    }

    /// The take that a declared clip means, from its `own` file or else from the Animator's.
    pub(super) fn take(
        &self,
        own: Option<&Rc<Rigged>>,
        name: &str,
        take: &str,
    ) -> Result<Cut, Fault> {
        let files = own.map_or_else(|| self.files().collect(), |own| vec![own]);
        let wanted = if take.is_empty() { name } else { take };
        let named = files.iter().find_map(|file| self.whole(file, take_named(file, wanted)?));
        let only = || own.filter(|_| take.is_empty()).and_then(|it| self.whole(it, only_take(it)?));
        named.or_else(only).ok_or_else(|| {
            let takes = files.iter().flat_map(|file| &file.rig.clips).filter(|it| has_keys(it));
            let remedy = suggest(wanted, takes.map(|take| take.name.as_str()));
            Fault::new("T1002", format!("{} has no take \"{wanted}\"", files[0].path), remedy)
        })
    }

    /// Fits a clip to the model, which is done once for all Animators.
    pub(super) fn bake(&self, cut: &Cut, is_additive: bool) -> Result<Part, Fault> {
        let fitted = |removed| {
            self.model.take(&cut.file, cut.take, removed).map_err(|why| {
                let (from, to) = (&cut.file.path, &self.model.path);
                let remedy = "Use clips of the same skeleton, or of a humanoid on a humanoid.";
                Fault::new("T1006", format!("the clips of {from} do not fit {to}: {why}"), remedy)
            })
        };
        let travel = |removed, span: Range<f32>| {
            let take = fitted(removed)?;
            Ok(take.path.as_ref().map(|it| it.between(span.start, span.end)).unwrap_or_default())
        };
        let height = self.model.rig.humanoid.as_ref().map_or(1.0, |it| it.height);
        let take = fitted(match cut.root {
            Root::Kept => Removed::Nothing,
            Root::InPlace => {
                let gone = |span| Ok(travel(Removed::Travel, span)?.offset.length() / height);
                let farthest = gone(0.0..cut.span.start)?.max(gone(cut.span.clone())?);
                if farthest < LEAST_TRAVEL { Removed::Nothing } else { Removed::Travel }
            }
            Root::Moving => {
                let turn = |span| Ok(travel(Removed::TravelAndTurning, span)?.yaw.abs());
                let (own, whole) = (turn(cut.span.clone())?, turn(0.0..f32::MAX)?);
                let is_meant = own.max(whole) >= LEAST_TURN_OF_HIPS
                    || has_turning_root(&self.model.rig, &fitted(Removed::Nothing)?.clip);
                if is_meant && own >= LEAST_TURN {
                    Removed::TravelAndTurning
                } else {
                    Removed::Travel
                }
            }
        })?;
        let first_key = if cut.speed < 0.0 { cut.span.end } else { cut.span.start };
        let track = take.track(self.model.skeleton(), is_additive.then_some(first_key));
        Ok(Part::new(cut, take, track))
    }

    fn files(&self) -> impl Iterator<Item = &Rc<Rigged>> {
        self.source.iter().chain([&self.model])
    }

    fn whole(&self, file: &Rc<Rigged>, take: usize) -> Option<Cut> {
        let (span, markers) = (0.0..file.rig.clips.get(take)?.duration, Vec::new());
        Some(Cut { file: file.clone(), take, span, speed: 1.0, root: self.root, markers })
    }
}

/// Whether a clip turns something above the hips. What is no humanoid is taken at its word.
fn has_turning_root(rig: &Rig, clip: &Clip) -> bool {
    let Some(hips) = rig.humanoid.as_ref().and_then(|it| it.bones.get(&Bone::Hips)) else {
        return true;
    };
    let parent = |&node: &u32| rig.nodes[node as usize].parent;
    let is_above = |node| std::iter::successors(parent(hips), parent).any(|above| above == node);
    let mut turns =
        clip.channels.iter().filter(|it| it.property == Property::Rotation && is_above(it.node));
    turns.any(|it| (0..it.times.len()).any(|key| it.key(key).dot(it.key(0)).abs() < 0.9999))
}

/// Exporters leave empty takes behind, and one of those would show the bind pose.
fn has_keys(take: &Clip) -> bool {
    !take.channels.is_empty()
}

/// Exporters join the names of armatures, actions and layers with bars, as in `Armature|Walk`.
fn take_named(file: &Rigged, name: &str) -> Option<usize> {
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|take| take == name, &|take| take.rsplit('|').next() == Some(name), &|take| {
            take.split('|').skip(1).any(|part| part == name)
        }];
    let takes = || file.rig.clips.iter();
    tests.iter().find_map(|test| takes().position(|take| has_keys(take) && test(&take.name)))
}

/// The only take that moves, or else the only one that has any keys.
fn only_take(file: &Rigged) -> Option<usize> {
    let only = |least_seconds: f32| {
        let takes = file.rig.clips.iter().enumerate();
        let mut found = takes.filter(|(_, take)| has_keys(take) && take.duration >= least_seconds);
        found.next().filter(|_| found.next().is_none()).map(|(index, _)| index)
    };
    only(LEAST_SECONDS).or_else(|| only(0.0))
}
