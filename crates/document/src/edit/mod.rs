//! The one door for changes to a level or a prefab: named transactions, undo and redo.
//!
//! A transaction is checked by the code that checks files, so no command can write what loading
//! would refuse. It applies whole or not at all.

mod command;
mod patch;
mod plan;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use trefoil_core::{Diagnostic, Registry};

pub use self::command::Command;
use self::patch::{Patch, unwind};
use self::plan::Planner;
use crate::load::{Files, Loader};
use crate::model::Scene;
use crate::problem::Problems;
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
    scene: Scene,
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
        Editor { path: path.into(), scene, undo: VecDeque::new(), redo: Vec::new() }
    }

    /// The scene as it is now.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Applies a transaction and returns the ids of the entities it made, or changes nothing and
    /// says why. Errors that the scene already had do not stand in the way, so it can be repaired.
    pub fn apply(
        &mut self,
        transaction: Transaction,
        context: &mut Context,
    ) -> Result<Vec<String>, Vec<Diagnostic>> {
        let mut inverse = Vec::new();
        let mut planner = Planner {
            loader: Loader::editing(context.registry, context.files, &self.path, &self.scene),
            registry: context.registry,
            ids: context.ids,
            made: Vec::new(),
        };
        for command in transaction.commands {
            match planner.plan(command, &self.scene) {
                Ok(plan) => {
                    inverse.extend(plan.into_iter().map(|patch| patch.apply(&mut self.scene)))
                }
                Err(error) => {
                    unwind(inverse, &mut self.scene);
                    return Err(vec![error]);
                }
            }
        }
        let made = planner.made;
        let mut errors = self.errors(context);
        if !errors.is_empty() {
            let forward = unwind(inverse, &mut self.scene);
            for old in self.errors(context) {
                if let Some(same) = errors.iter().position(|error| *error == old) {
                    errors.remove(same);
                }
            }
            if !errors.is_empty() {
                return Err(errors);
            }
            inverse = unwind(forward, &mut self.scene);
        }
        if self.undo.len() == MAX_UNDO {
            self.undo.pop_front();
        }
        self.undo.push_back(Step { name: transaction.name, inverse });
        self.redo.clear();
        Ok(made)
    }

    /// Takes back the latest transaction and returns its name, if there is one.
    pub fn undo(&mut self) -> Option<&str> {
        let step = self.undo.pop_back()?.reverse(&mut self.scene);
        self.redo.push(step);
        self.redo.last().map(|step| step.name.as_str())
    }

    /// Applies the transaction that was undone last and returns its name, if there is one.
    pub fn redo(&mut self) -> Option<&str> {
        let step = self.redo.pop()?.reverse(&mut self.scene);
        self.undo.push_back(step);
        self.undo.back().map(|step| step.name.as_str())
    }

    /// The names of the transactions that can be undone, oldest first.
    pub fn history(&self) -> impl Iterator<Item = &str> {
        self.undo.iter().map(|step| step.name.as_str())
    }

    fn errors(&self, context: &mut Context) -> Vec<Diagnostic> {
        let mut loader = Loader::editing(context.registry, context.files, &self.path, &self.scene);
        let mut problems = Problems::default();
        loader.check(&self.scene, &mut problems);
        let found = problems.unplaced().into_iter().chain(loader.diagnostics);
        found.filter(Diagnostic::is_error).collect()
    }
}

impl Step {
    fn reverse(self, scene: &mut Scene) -> Step {
        Step { name: self.name, inverse: unwind(self.inverse, scene) }
    }
}
