//! From the rows of an `Animator` to a [`Machine`].

use std::rc::Rc;

use trefoil_core::nearest;
use trefoil_core::prelude::*;

use super::clips::Clips;
use super::compiler::{Compiler, MAX_ITEMS};
use super::condition::Condition;
use super::field::Place;
use super::markers::Markers;
use super::routine::{MAX_PARTS, synchronize};
use super::{Fault, Machine, Plan, Routine, Transition};
use crate::rigged::{Rigged, nodes_named};
use crate::{Animator, AnimatorLayer, AnimatorState, AnimatorTransition, Mask};

const MAX_LAYERS: usize = 16;

impl Machine {
    pub fn compile(
        key: u64,
        world: &World,
        it: &Animator,
        model: Result<&Rc<Rigged>, Fault>,
    ) -> Self {
        let mut compiler = Compiler::new(world);
        let model = compiler.note(model);
        let machine = model.map(|model| compiler.machine(it, model)).unwrap_or_default();
        Self { key, faults: compiler.faults.into(), ..machine }
    }
}

impl Compiler<'_> {
    fn machine(&mut self, animator: &Animator, model: &Rc<Rigged>) -> Machine {
        let Animator { start, states, transitions, .. } = *animator;
        let clips = self.clips(animator, model);
        let base = AnimatorLayer { start, states, transitions, ..AnimatorLayer::default() };
        let mut layers = vec![self.layer(&clips, String::new(), &base)];
        self.place.clear();
        for (number, layer) in (1..).zip(self.list(animator.layers, MAX_LAYERS, "layers")) {
            let name = self.text(layer.name);
            let name = if name.is_empty() { format!("{number}") } else { name.to_owned() };
            self.place = format!("the layer \"{name}\"");
            if self.is_new(&name, layers.iter().map(|plan| &plan.name)) {
                layers.push(self.layer(&clips, name, layer));
            }
        }
        self.place = "the morphs".to_owned();
        let mut morphs = Vec::new();
        for morph in self.list(animator.morphs, MAX_ITEMS, "morphs") {
            let name = self.text(morph.name);
            if model.morphs_named(name).is_empty() {
                self.fault(Fault::no_morph(model, name));
            } else if self.is_new(name, morphs.iter().map(|(name, _)| name)) {
                morphs.push((name.to_owned(), morph.weight));
            }
        }
        Machine { clips: Some(clips), layers, morphs, ..Machine::default() }
    }

    fn layer(&mut self, clips: &Clips, name: String, layer: &AnimatorLayer) -> Plan {
        let within = if name.is_empty() { String::new() } else { format!(" of {}", self.place) };
        let (mask, is_additive) = (self.mask(&clips.model, layer.bones), layer.additive.get());
        let mut plan = Plan { name, mask, is_additive, weight: layer.weight, ..Plan::default() };
        self.place = format!("the states{within}");
        let states = self.list(layer.states, MAX_ITEMS, "states");
        for state in states {
            let name = self.text(if state.name == Text::EMPTY { state.clip } else { state.name });
            self.place = format!("the state \"{name}\"{within}");
            if self.is_new(name, plan.states.iter().map(|(name, _)| name)) {
                let routine = self.state(clips, name, state, is_additive);
                let routine = routine.inspect_err(|fault| self.fault(fault.clone()));
                plan.states.push((name.to_owned(), routine.map(Rc::new)));
            }
        }
        for state in states.iter().filter(|state| state.next != Text::EMPTY) {
            self.place = format!("the next of \"{}\"{within}", self.text(state.name));
            self.note(plan.routine(clips, self.text(state.next)));
        }
        self.place = format!("the transitions{within}");
        for transition in self.list(layer.transitions, MAX_ITEMS, "transitions") {
            self.place = format!("a transition to \"{}\"{within}", self.text(transition.to));
            let transition = self.transition(clips, &plan, transition);
            plan.transitions.extend(transition);
        }
        self.place = format!("the start{within}");
        plan.start = self.start(clips, &plan, self.text(layer.start));
        plan
    }

    fn mask(&mut self, model: &Rigged, bones: List<Text>) -> Option<Rc<Mask>> {
        let bones = Some(self.list(bones, MAX_ITEMS, "bones")).filter(|it| !it.is_empty())?;
        let mut is_in = vec![false; model.rig.nodes.len()];
        for &bone in bones {
            let name = self.text(bone);
            if nodes_named(&model.rig, name).inspect(|&node| is_in[node as usize] = true).count()
                == 0
            {
                self.fault(Fault::no_bone(model, name));
            }
        }
        for (index, node) in model.rig.nodes.iter().enumerate() {
            is_in[index] |= node.parent.is_some_and(|parent| is_in[parent as usize]);
        }
        Some(Mask::new(model.skeleton(), |node| is_in[node].into()).into())
    }

    fn state(
        &mut self,
        clips: &Clips,
        name: &str,
        state: &AnimatorState,
        is_additive: bool,
    ) -> Result<Routine, Fault> {
        let bake = |clip| clips.bake(&clips.require(clip)?, is_additive);
        let (mut parts, mut failure) = (Vec::new(), None);
        let points = self.list(state.blend, MAX_PARTS, "clips in a blend");
        for point in points {
            match bake(self.text(point.clip)) {
                Ok(part) => parts.push(part.at(Vec2::new(point.x, point.y))),
                Err(fault) => self.fault(failure.insert(fault).clone()),
            }
        }
        if parts.is_empty() {
            let clip = if state.clip == Text::EMPTY { name } else { self.text(state.clip) };
            parts.push(failure.map_or_else(|| bake(clip), Err)?);
        }
        if parts.len() > 1 && state.r#loop.get() {
            synchronize(&mut parts, &clips.model.rig);
        }
        if parts.len() > 1 && state.x == Text::EMPTY && state.y == Text::EMPTY {
            let remedy = "Set x to a field, such as \"CharacterController.velocity.level\".";
            self.fault(Fault::new("T1004", "no field chooses among the blend's clips", remedy));
        }
        let axes = [state.x, state.y].map(|axis| {
            let path = Some(self.text(axis)).filter(|path| !path.is_empty())?;
            self.note(Place::find(path, self.world.registry()))
        });
        Ok(Routine {
            name: name.into(),
            markers: Markers::of(&parts),
            parts,
            axes,
            smoothing: state.smoothing,
            speed: state.speed,
            is_looping: state.r#loop.get(),
            next: self.text(state.next).to_owned(),
            fade: state.fade,
            holds: state.hold.get(),
        })
    }

    fn transition(
        &mut self,
        clips: &Clips,
        plan: &Plan,
        transition: &AnimatorTransition,
    ) -> Option<Transition> {
        // A layer that is empty plays "".
        let find = |name: &str| match name {
            "" if !plan.name.is_empty() => Ok(None),
            _ => plan.routine(clips, name).map(Some),
        };
        let mut from = Vec::new();
        for &name in self.list(transition.from, MAX_ITEMS, "states") {
            self.note(find(self.text(name)));
            from.push(self.text(name).to_owned());
        }
        let to = self.note(find(self.text(transition.to)));
        let when = self.note(Condition::parse(self.text(transition.when), self.world.registry()));
        let (at_end, fade) = (transition.at_end.get(), transition.fade);
        Some(Transition { from, to: to?, when: when?, at_end, fade })
    }

    /// The base always starts with something if it can, since the bind pose lies below it.
    fn start(&mut self, clips: &Clips, plan: &Plan, name: &str) -> Option<Rc<Routine>> {
        let named = (!name.is_empty()).then(|| self.note(plan.routine(clips, name))).flatten();
        if named.is_some() || !plan.name.is_empty() {
            return named;
        }
        let meant = nearest(name, plan.names(clips)).filter(|_| !name.is_empty());
        let states = plan.states.iter().map(|(name, _)| name.as_str());
        let state = meant.into_iter().chain(states).find_map(|it| plan.routine(clips, it).ok());
        state.or_else(|| {
            let resting = clips.names().filter(|name| name.to_lowercase().contains("idle"));
            let mut clip =
                resting.chain(clips.names()).filter_map(|it| plan.routine(clips, it).ok());
            let clip = clip.next()?;
            Some(if name.is_empty() && plan.states.is_empty() { clip.still().into() } else { clip })
        })
    }
}
