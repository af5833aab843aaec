//! The one door for changes to a level or a prefab: named transactions, undo and redo.
//!
//! A transaction is checked by the code that checks files, so no command can write what loading
//! would refuse. It applies whole or not at all.

mod command;
mod delta;
pub(crate) mod lookup;
mod patch;
mod plan;
mod sheet;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use trefoil_core::{Diagnostic, Kind, Registry};

pub use self::command::Command;
pub use self::delta::{Delta, EntityChange};
use self::patch::{Patch, Touched, unwind};
use self::plan::Planner;
pub use self::sheet::Outline;
use self::sheet::Sheet;
use crate::load::{Files, Loader};
use crate::model::Scene;
use crate::problem::Problems;
use crate::references;
use crate::ulid::Ulids;

/// The most transactions that can be undone; older ones are forgotten.
pub const MAX_UNDO: usize = 1000;

/// Commands that apply, and are undone, as one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transaction {
    /// What the step is called in an undo menu.
    pub name: String,
    /// In order. Only the result must be valid, so an entity may be referred to before it is made.
    pub commands: Vec<Command>,
}

/// What commands need from the project around the scene.
pub struct Context<'a> {
    /// The schemas that components are checked against.
    pub registry: &'a Registry,
    /// Where prefabs and assets are found.
    pub files: &'a mut dyn Files,
    /// Where new ids come from.
    pub ids: &'a mut Ulids,
}

/// A scene with its history.
#[derive(Debug)]
pub struct Editor {
    path: String,
    sheet: Sheet,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
}

#[derive(Debug)]
struct Step {
    name: String,
    inverse: Vec<Patch>,
}

impl Editor {
    /// Starts editing the scene that is stored at `path`.
    pub fn new(path: impl Into<String>, scene: Scene) -> Self {
        let sheet = Sheet::new(scene);
        Editor { path: path.into(), sheet, undo: VecDeque::new(), redo: Vec::new() }
    }

    /// The scene as it is now.
    pub fn scene(&self) -> &Scene {
        &self.sheet.scene
    }

    /// The scene's canonical text. Entities that have not changed are not printed again, so
    /// `registry` must be the same in every call of this and of [`Editor::outline`].
    pub fn write(&mut self, registry: &Registry) -> String {
        self.sheet.write(registry)
    }

    /// The scene as it is now, for a [`Delta`].
    pub fn outline(&mut self, registry: &Registry) -> Outline {
        self.sheet.outline(registry).clone()
    }

    /// Applies a transaction and returns the ids of the entities it made, or changes nothing and
    /// says why. Errors that the scene already had do not stand in the way, so it can be repaired.
    pub fn apply(
        &mut self,
        transaction: Transaction,
        context: &mut Context,
    ) -> Result<Vec<String>, Vec<Diagnostic>> {
        let mut planner = Planner {
            loader: Loader::editing(context.registry, context.files, &self.path, &self.sheet.scene),
            registry: context.registry,
            ids: context.ids,
            made: Vec::new(),
            copied: 0,
        };
        let count = transaction.commands.len();
        let plan = |(command, number), scene: &Scene| {
            planner.plan(command, scene).map_err(|error| match count {
                1 => error,
                _ => Diagnostic { cause: format!("Command {number}: {}", error.cause), ..error },
            })
        };
        let (inverse, touched) = self.patch(transaction.commands.into_iter().zip(1..), plan)?;
        let made = planner.made;
        self.keep(Step { name: transaction.name, inverse }, &touched, context).map(|()| made)
    }

    /// Lays a difference between two other versions over the scene, as one transaction. It is
    /// refused if a value that it touches is not as the older version has it.
    pub fn merge(
        &mut self,
        name: &str,
        delta: &Delta,
        context: &mut Context,
    ) -> Result<(), Vec<Diagnostic>> {
        let plan =
            |change: &EntityChange, scene: &Scene| Ok(vec![change.plan(scene, context.registry)?]);
        let (inverse, touched) = self.patch(&delta.entities, plan)?;
        self.keep(Step { name: name.to_owned(), inverse }, &touched, context)
    }

    /// Applies the patches of each of `steps`, or of none. Gives their inverses, and what they
    /// touched.
    fn patch<T>(
        &mut self,
        steps: impl IntoIterator<Item = T>,
        mut plan: impl FnMut(T, &Scene) -> Result<Vec<Patch>, Diagnostic>,
    ) -> Result<(Vec<Patch>, Touched), Vec<Diagnostic>> {
        let (mut inverse, mut touched) = (Vec::new(), Touched::default());
        for step in steps {
            let patches = match plan(step, &self.sheet.scene) {
                Ok(patches) => patches,
                Err(error) => {
                    unwind(inverse, &mut self.sheet);
                    return Err(vec![error]);
                }
            };
            for patch in patches {
                touched.note(&patch, &self.sheet.scene);
                inverse.push(patch.apply(&mut self.sheet));
            }
        }
        Ok((inverse, touched))
    }

    /// Puts a step that has been applied into the history, or takes it back for its new errors.
    fn keep(
        &mut self,
        mut step: Step,
        touched: &Touched,
        context: &mut Context,
    ) -> Result<(), Vec<Diagnostic>> {
        let mut errors = self.errors(touched, context);
        if !errors.is_empty() {
            step = step.reverse(&mut self.sheet);
            for old in self.errors(touched, context) {
                if let Some(same) = errors.iter().position(|error| *error == old) {
                    errors.remove(same);
                }
            }
            if !errors.is_empty() {
                return Err(errors);
            }
            step = step.reverse(&mut self.sheet);
        }
        if self.undo.len() == MAX_UNDO {
            self.undo.pop_front();
        }
        self.undo.push_back(step);
        self.redo.clear();
        Ok(())
    }

    /// Takes back the latest transaction and returns its name, if there is one.
    pub fn undo(&mut self) -> Option<&str> {
        let step = self.undo.pop_back()?.reverse(&mut self.sheet);
        self.redo.push(step);
        self.redo.last().map(|step| step.name.as_str())
    }

    /// Applies the transaction that was undone last and returns its name, if there is one.
    pub fn redo(&mut self) -> Option<&str> {
        let step = self.redo.pop()?.reverse(&mut self.sheet);
        self.undo.push_back(step);
        self.undo.back().map(|step| step.name.as_str())
    }

    /// The names of the transactions that can be undone, oldest first.
    pub fn history(&self) -> impl Iterator<Item = &str> {
        self.undo.iter().map(|step| step.name.as_str())
    }

    /// The errors inside the entities that are `touched`, and in the scene's links if those may be.
    fn errors(&self, touched: &Touched, context: &mut Context) -> Vec<Diagnostic> {
        let scene = &self.sheet.scene;
        let entities = scene.entities.iter().filter(|entity| touched.ids.contains(&entity.id));
        let part = Scene { entities: entities.cloned().collect(), ..Scene::new(scene.kind) };
        let mut loader = Loader::editing(context.registry, context.files, &self.path, scene);
        let mut problems = Problems::default();
        let mut has_links = touched.is_structural;
        references::in_scene(&part, context.registry, &Kind::Entity, |_, _, _| has_links = true);
        loader.check_values(&part, &mut problems);
        if has_links {
            loader.check_links(scene, &mut problems);
        }
        let found = problems.unplaced().into_iter().chain(loader.diagnostics);
        found.filter(Diagnostic::is_error).collect()
    }
}

impl Step {
    fn reverse(self, sheet: &mut Sheet) -> Step {
        Step { name: self.name, inverse: unwind(self.inverse, sheet) }
    }
}
