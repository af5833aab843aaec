//! What a person does to a running game, in steps that can be undone. A step and its undoing are
//! both edits in the engine's log; no file is touched.

mod copy;
mod origin;
mod translate;

use std::collections::BTreeMap;

use serde_json::Value;
use trefoil_core::{CurrentLevel, Diagnostic, World};
use trefoil_document::{Command, Entity, Prefabs};
use trefoil_engine::{Edit, Engine};

use self::origin::unshifted;
use self::translate::Translator;
use crate::labels::writable;

/// What a running world does not know about itself.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    /// The project's prefabs.
    pub prefabs: &'a Prefabs,
    /// The entry of the level's file that has an id.
    pub entry: &'a dyn Fn(&str) -> Option<&'a Entity>,
}

/// A command as it was carried out, with the level's origin. It is never a `duplicate`, and a
/// `create` has its id.
#[derive(Clone)]
pub(crate) struct Deed {
    pub command: Command,
    /// For a `resetField`, the value that it came to.
    pub reset_to: Value,
}

#[derive(Clone, Default)]
pub(crate) struct Step {
    pub name: String,
    pub deeds: Vec<Deed>,
    /// Whether a script had gone on to another level, whose ids mean other entities.
    pub is_elsewhere: bool,
    forward: Vec<Edit>,
    /// In the order in which they take it back.
    back: Vec<Edit>,
}

enum Act {
    Do(Step),
    Undo,
    Redo,
}

#[derive(Default)]
pub(crate) struct Hand {
    /// With their ticks, so that those after a tick can be dropped.
    acts: Vec<(u32, Act)>,
    /// The values that were held, each after so many acts. They belong to no tick.
    held: Vec<(usize, Step)>,
    /// Every id that was made by hand, with the prefab that it is an instance of.
    made: BTreeMap<String, Option<String>>,
}

impl Hand {
    /// Refuses what can be seen to fail before anything is done.
    pub fn check(
        &self,
        world: &World,
        commands: &[Command],
        sources: Sources,
    ) -> Result<(), Diagnostic> {
        let first = commands.iter().find(|it| !is_for_files(it));
        let first = first.ok_or_else(|| {
            let cause = "A game has no notes and no order of entities: only the level's file does.";
            Diagnostic::error("T1550", cause, "Stop the game first.")
        })?;
        let translator = Translator { world, sources, made: &self.made };
        translator
            .simplify(first.clone())?
            .into_iter()
            .take(1)
            .try_for_each(|command| translator.translate(command).map(drop))
    }

    pub fn make(
        &mut self,
        engine: &mut Engine,
        name: &str,
        commands: Vec<Command>,
        sources: Sources,
    ) -> Result<Vec<String>, Diagnostic> {
        let (mut step, mut made) = (step_in(engine, name), Vec::new());
        let outcome = commands.into_iter().filter(|it| !is_for_files(it)).try_for_each(|command| {
            let simple = Translator { world: engine.world(), sources, made: &self.made };
            for (index, command) in simple.simplify(command)?.into_iter().enumerate() {
                let translator = Translator { world: engine.world(), sources, made: &self.made };
                let (deed, forward, back) = translator.translate(command)?;
                if let Command::Create { id: Some(id), prefab, .. } = &deed.command {
                    self.made.insert(id.clone(), prefab.clone());
                    made.extend((index == 0).then(|| id.clone()));
                }
                for (index, edit) in forward.into_iter().enumerate() {
                    engine.edit(edit.clone())?;
                    step.forward.push(edit);
                    if index == 0 {
                        step.back.extend(back.iter().rev().cloned());
                    }
                }
                step.deeds.push(deed);
            }
            Ok(())
        });
        step.back.reverse();
        match outcome {
            Ok(()) => self.acts.push((engine.world().tick(), Act::Do(step))),
            Err(_) => attempt(engine, &step.back),
        }
        outcome.map(|()| made)
    }

    pub fn undo(&mut self, engine: &mut Engine) {
        if let Some(&(_, step)) = self.stacks(u32::MAX).0.last() {
            attempt(engine, &step.back);
            self.acts.push((engine.world().tick(), Act::Undo));
        }
    }

    pub fn redo(&mut self, engine: &mut Engine) {
        if let Some(&(_, step)) = self.stacks(u32::MAX).1.last() {
            attempt(engine, &step.forward);
            self.acts.push((engine.world().tick(), Act::Redo));
        }
    }

    /// The names of the steps that an undo and a redo would take at `tick`.
    pub fn next(&self, tick: u32) -> (Option<&str>, Option<&str>) {
        let (done, undone) = self.stacks(tick);
        (done.last().map(|it| it.1.name.as_str()), undone.last().map(|it| it.1.name.as_str()))
    }

    pub fn hold_values(&mut self, engine: &Engine, labels: &[String]) {
        let (world, mut step) = (engine.world(), step_in(engine, "Keep present values"));
        let tops = labels.iter().filter_map(|label| world.find_labelled(label));
        // An entity of the level is compared with the level at the end. A new instance is not, and
        // would come to override every field of its prefab.
        let sources = Sources { prefabs: &engine.game().prefabs, entry: &|_| None };
        let new = Translator { world, sources, made: &self.made };
        for live in tops.flat_map(|top| world.subtree(top)).map(|id| world.describe(id)) {
            let original = new.original(&live.id).unwrap_or_default();
            for (component, fields) in &live.components {
                let inherited = original.components.get(component);
                let inherited = inherited.map(|it| writable(world.registry(), component, it));
                let inherited = inherited.unwrap_or_default();
                let set = |(field, value)| {
                    let (entity, component) = (live.id.clone(), component.clone());
                    match unshifted(world, Command::SetField { entity, component, field, value }) {
                        Command::SetField { entity, component, field, value }
                            if inherited.get(&field) == Some(&value) =>
                        {
                            let command = Command::ResetField { entity, component, field };
                            Deed { command, reset_to: value }
                        }
                        command => Deed { command, reset_to: Value::Null },
                    }
                };
                step.deeds
                    .extend(writable(world.registry(), component, fields).into_iter().map(set));
            }
        }
        self.held.push((self.acts.partition_point(|it| it.0 <= world.tick()), step));
    }

    /// Forgets what was done after `tick`.
    pub fn cut(&mut self, tick: u32) {
        self.acts.retain(|act| act.0 <= tick);
        self.held.iter_mut().for_each(|held| held.0 = held.0.min(self.acts.len()));
    }

    /// The steps that stand, in their order.
    pub fn into_steps(self) -> Vec<Step> {
        let held = self.held.iter().map(|(acts, step)| (*acts, step));
        let mut all = Vec::from_iter(held.chain(self.stacks(u32::MAX).0));
        all.sort_by_key(|&(acts, _)| acts);
        all.into_iter().map(|(_, step)| step.clone()).collect()
    }

    /// The steps that are done and those that are undone at `tick`, each with its place in the acts.
    fn stacks(&self, tick: u32) -> (Stack<'_>, Stack<'_>) {
        let (mut done, mut undone) = (Vec::new(), Vec::new());
        for (index, (_, act)) in self.acts.iter().take_while(|act| act.0 <= tick).enumerate() {
            match act {
                Act::Do(step) => {
                    done.push((index, step));
                    undone.clear();
                }
                Act::Undo => undone.extend(done.pop()),
                Act::Redo => done.extend(undone.pop()),
            }
        }
        (done, undone)
    }
}

type Stack<'a> = Vec<(usize, &'a Step)>;

fn step_in(engine: &Engine, name: &str) -> Step {
    let world = engine.world();
    let is_elsewhere =
        world.arena.text(world.resource::<CurrentLevel>().path) != engine.game().level;
    Step { name: name.to_owned(), is_elsewhere, ..Step::default() }
}

fn is_for_files(command: &Command) -> bool {
    matches!(
        command,
        Command::Annotate { .. } | Command::Reorder { .. } | Command::Rename { entity: None, .. }
    )
}

/// The game may have destroyed an entity since, and then there is nothing to do to it.
fn attempt(engine: &mut Engine, edits: &[Edit]) {
    for edit in edits {
        _ = engine.edit(edit.clone());
    }
}
