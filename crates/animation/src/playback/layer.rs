//! One layer while it plays: what it is fading to, and what it is fading from.
//!
//! A fade moves a share of every other weight to the current play. Wherever it is interrupted, the
//! next goes on from the weights that it left, and on the base those always sum to one.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;

use super::dial::{Dial, share_of_fade};
use super::play::{Manner, Play};
use super::root::RootMotion;
use super::{Context, What};
use crate::Sample;
use crate::animator::{USUAL_FADE, within};
use crate::machine::{Machine, Plan, Routine};

/// Beyond this many that are fading out, the weakest are hurried.
const MAX_LINGERING: usize = 4;
/// The weight that those lose in a tick: less than in a usual fade, so it shows no more.
const HURRY: f32 = 1.0 / 16.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Layer {
    /// The base has none.
    pub name: String,
    pub weight: Dial,
    pub current: Option<Play>,
    fading: Vec<Play>,
    /// The seconds until only the current play is left.
    fade_left: f32,
    /// The start and the weight that the Animator gave it, to tell when it gives others.
    declared: Option<(Option<Rc<str>>, f32)>,
}

impl Layer {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Goes on as layer `index` of a machine, with all that has a meaning there. Nothing changes if
    /// the machine is like the one that it had.
    pub fn fit(&mut self, machine: &Machine, index: usize, cx: &mut Context) {
        let plan = &machine.layers[index];
        let has_meaning = |play: &mut Play| {
            machine.routine(index, &play.name).map(|routine| play.routine = routine).is_ok()
        };
        let count = self.plays().count();
        self.fading.retain_mut(has_meaning);
        let is_lost = self.current.as_mut().is_some_and(|play| !has_meaning(play));
        if is_lost {
            self.interrupt(cx);
        }
        let is_thinned = self.plays().count() < count;

        let start = plan.start.as_ref().map(|start| start.name.clone());
        let old = self.declared.replace((start.clone(), plan.weight));
        if old.as_ref().is_none_or(|old| old.1 != plan.weight) {
            self.weight = Dial::at(within(plan.weight, 1.0).max(0.0));
        }
        if is_lost || old.as_ref().is_none_or(|old| old.0 != start) {
            let fade = if old.is_some() { USUAL_FADE } else { 0.0 };
            self.enter(plan.start.clone(), fade, &Manner::default(), cx);
        }
        if self.is_base() && (is_thinned || count == 0) {
            self.fill();
        }
    }

    /// Fades to a routine, or to nothing. Says whether it entered one: a loop that is playing
    /// already just goes on.
    pub fn enter(
        &mut self,
        routine: Option<Rc<Routine>>,
        fade: f32,
        manner: &Manner,
        cx: &mut Context,
    ) -> bool {
        let new = routine.map(|routine| Play::new(routine, manner, cx));
        let goes_on = |old: &Play, new: &Play| {
            old.is_looping && new.is_looping && old.name == new.name && manner.from.is_none()
        };
        if let Some((old, new)) = self.current.as_mut().zip(new.as_ref())
            && goes_on(old, new)
        {
            old.speed = new.speed;
            return false;
        }
        let was_playing = self.current.is_some();
        let old = self.interrupt(cx);
        self.fading.extend(old.filter(|old| old.weight != [0.0; 2]));
        self.current = new.map(|new| {
            cx.tell(&self.name, &new.name, What::Started);
            // A loop that has not faded out yet comes back, so it is never mixed with itself.
            let Some(index) = self.fading.iter().position(|old| goes_on(old, &new)) else {
                return new;
            };
            let mut old = self.fading.remove(index);
            (old.speed, old.is_at_end, old.muted) = (new.speed, false, Vec::new());
            old
        });
        // Stopping on every tick must not put the end off.
        if was_playing || self.current.is_some() || fade < self.fade_left {
            self.fade_left = if fade > 0.0 { fade } else { 0.0 };
        }
        if self.fade_left == 0.0 {
            self.fading.clear();
            self.current.iter_mut().for_each(|play| play.weight = [1.0; 2]);
        }
        self.current.is_some()
    }

    /// Takes the current play away. This and finishing are the only ways for a one-shot to end.
    pub fn interrupt(&mut self, cx: &mut Context) -> Option<Play> {
        let play = self.current.take()?;
        if play.is_unfinished() {
            cx.tell(&self.name, &play.name, What::Interrupted);
        }
        Some(play)
    }

    /// Runs a tick, and gives the travel of its plays by their weights.
    pub fn tick(&mut self, machine: &Machine, index: usize, cx: &mut Context) -> RootMotion {
        self.fading.retain(|play| play.weight[1] > 0.0);
        self.current.iter_mut().chain(&mut self.fading).for_each(Play::begin_tick);
        self.weight.tick(cx.seconds as f32);
        let mut motion = RootMotion::default();
        if cx.seconds == 0.0 {
            return motion;
        }
        if let Some((routine, fade)) = self.choose(machine, index, cx) {
            self.enter(routine, fade, &Manner::default(), cx);
        }
        self.fade(cx.seconds as f32);
        for play in &mut self.fading {
            motion.add(play.advance(cx, None), play.weight[1]);
        }
        if let Some(play) = &mut self.current {
            let was_unfinished = play.is_unfinished();
            let own = play.advance(cx, Some(&self.name));
            // A turn is played for its angle, which must not depend on how long it takes to fade in.
            motion.add_apart(
                own,
                play.weight[1],
                if play.is_looping { play.weight[1] } else { 1.0 },
            );
            if was_unfinished && play.is_finished() {
                cx.tell(&self.name, &play.name, What::Finished);
            }
        }
        motion
    }

    /// How much of what lies below it hides, where it has no mask.
    pub fn cover(&self) -> f32 {
        self.plays().map(|play| play.weight[1]).sum()
    }

    #[inline]
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.plays().flat_map(|play| play.samples(self.weight.value))
    }

    pub fn digest(&self, digest: &mut Digest) {
        self.weight.digest(digest.float(self.fade_left).add(self.current.is_some()));
        self.plays().for_each(|play| play.digest(digest));
    }

    pub fn plays(&self) -> impl Iterator<Item = &Play> {
        self.fading.iter().chain(&self.current)
    }

    fn is_base(&self) -> bool {
        self.name.is_empty()
    }

    /// Where the machine goes now, and over how long.
    fn choose(
        &mut self,
        machine: &Machine,
        index: usize,
        cx: &Context,
    ) -> Option<(Option<Rc<Routine>>, f32)> {
        let Plan { transitions, .. } = &machine.layers[index];
        let holds = |number: usize| transitions[number].when.holds(cx.world, cx.id);
        if let Some(play) = self.current.as_mut().filter(|play| !play.muted.is_empty()) {
            let count = if play.is_finished() { 0 } else { transitions.len() };
            play.muted.retain(|&number| usize::from(number) < count && holds(number.into()));
        }
        let play = self.current.as_ref();
        let name = play.map_or("", |play| &play.name);
        for (number, it) in transitions.iter().enumerate() {
            let applies = if it.from.is_empty() {
                it.to.as_ref().map_or("", |to| &to.name) != name
                    && play.is_none_or(|play| !play.muted.contains(&(number as u16)))
            } else {
                it.from.iter().any(|from| from == name)
            };
            if applies && (!it.at_end || play.is_none_or(|play| play.is_at_end)) && holds(number) {
                return Some((it.to.clone(), it.fade));
            }
        }
        let play = play.filter(|play| play.is_finished())?;
        let next =
            Some(play.next.as_ref().unwrap_or(&play.routine.next)).filter(|it| !it.is_empty());
        let next = next.and_then(|next| machine.routine(index, next).ok());
        let holds = self.is_base() || play.routine.holds;
        (next.is_some() || !holds).then_some((next, play.routine.fade))
    }

    fn fade(&mut self, seconds: f32) {
        if self.fade_left == 0.0 {
            return;
        }
        let share = share_of_fade(&mut self.fade_left, seconds);
        self.fading.iter_mut().for_each(|play| play.weight[1] *= 1.0 - share);
        if self.fading.len() > MAX_LINGERING {
            self.fading.sort_by(|a, b| b.weight[1].total_cmp(&a.weight[1]));
            for index in MAX_LINGERING..self.fading.len() {
                let lost = self.fading[index].weight[1].min(HURRY);
                self.fading[index].weight[1] -= lost;
                self.fading[0].weight[1] += lost;
            }
        }
        let others: f32 = self.fading.iter().map(|play| play.weight[1]).sum();
        let is_base = self.is_base();
        if let Some(Play { weight: [_, weight], .. }) = &mut self.current {
            // By what is left, so that rounding never adds up to a trace of the bind pose.
            *weight =
                (1.0 - if is_base { others } else { (1.0 - *weight) * (1.0 - share) }).max(0.0);
        }
    }

    /// Makes the weights sum to one again, when some plays have been dropped.
    fn fill(&mut self) {
        for end in 0..2 {
            let total: f32 = self.plays().map(|play| play.weight[end]).sum();
            if total > 0.0 {
                let plays = self.current.iter_mut().chain(&mut self.fading);
                plays.for_each(|play| play.weight[end] /= total);
            } else if let Some(play) = &mut self.current {
                play.weight[end] = 1.0;
            }
        }
    }
}
