//! What a person does to several entities at once, as the commands that it comes to. Nothing here
//! changes a replica: the commands go to the workspace like any others.

mod arrange;
mod copies;
mod ids;
mod poses;

use serde::{Deserialize, Serialize};
use trefoil_core::{Diagnostic, World};
use trefoil_document::{Command, Entity, Kind, Prefabs};

use self::ids::Ids;
use crate::{HashSet, Replica, Stage};

/// One step of a person's. `entities` are labels, and one that is below another goes with that one.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[allow(missing_docs, reason = "the variants' comments name the fields")]
pub enum Gesture {
    /// `commands` as they are, but that a `create` with no id gets a short one.
    Edit { commands: Vec<Command> },
    /// `create` commands whose ids only link them to each other, and are replaced by short ones.
    Create { commands: Vec<Command> },
    /// Removes entities and their descendants.
    Delete { entities: Vec<String> },
    /// Copies entities to just after themselves.
    Duplicate { entities: Vec<String> },
    /// Makes what [`Stage::copy`] gave as `text`, under `parent` and where it was in the world.
    Paste { text: String, parent: Option<String> },
    /// Puts entities under `parent`, where they are in the world, and ahead of its child `before`.
    Move { entities: Vec<String>, parent: Option<String>, before: Option<String> },
    /// Puts entities under a new one, in their midst.
    Group { entities: Vec<String> },
}

/// What a gesture comes to.
#[derive(Debug, Default, Serialize)]
pub struct Plan {
    /// One transaction.
    pub commands: Vec<Command>,
    /// The ids of the entities that it makes. Of copies, only the topmost.
    pub made: Vec<String>,
}

struct Planner<'a> {
    replica: &'a Replica,
    world: &'a World,
    prefabs: &'a Prefabs,
    is_playing: bool,
    ids: Ids<'a>,
    plan: Plan,
}

impl Stage {
    /// The commands for a gesture on the shown file, whose world is `world`.
    pub fn plan(&self, world: &World, gesture: Gesture) -> Result<Plan, Diagnostic> {
        let mut planner = self.planner(world)?;
        match gesture {
            Gesture::Edit { commands } => planner.edit(commands),
            Gesture::Create { commands } => planner.create(commands),
            Gesture::Delete { entities } => {
                planner.for_each(&entities, |entity| Command::Delete { entity })?
            }
            Gesture::Duplicate { entities } if self.is_playing() => {
                planner.for_each(&entities, |entity| Command::Duplicate { entity })?
            }
            Gesture::Duplicate { entities } => planner.duplicate(&entities)?,
            Gesture::Paste { text, parent } => planner.paste(&text, parent)?,
            Gesture::Move { entities, parent, before } => {
                planner.relocate(&entities, parent, before)?;
            }
            Gesture::Group { entities } => planner.group(&entities)?,
        }
        Ok(planner.plan)
    }

    /// Ends each new id with a few characters from `chance`, which must be random.
    pub fn sign(&mut self, chance: u32) {
        self.signature = ids::signature(chance);
    }

    /// Entities and their descendants as the text of a level, for a clipboard.
    pub fn copy(&self, world: &World, entities: &[String]) -> Result<String, Diagnostic> {
        self.planner(world)?.copy(entities)
    }

    fn planner<'a>(&'a self, world: &'a World) -> Result<Planner<'a>, Diagnostic> {
        let replica = self.shown().ok_or_else(|| {
            let cause = "There is no level on the stage that can be edited.";
            Diagnostic::error("T1520", cause, "Open a level, or mend the file that is open.")
        })?;
        Ok(Planner {
            replica,
            world,
            prefabs: &self.stock().prefabs,
            is_playing: self.is_playing(),
            ids: Ids::new(replica, world, &self.signature),
            plan: Plan::default(),
        })
    }
}

impl<'a> Planner<'a> {
    fn edit(&mut self, mut commands: Vec<Command>) {
        for command in &commands {
            if let Command::Create { id: Some(id), .. } = command {
                self.ids.reserve(id);
            }
        }
        for command in &mut commands {
            if let Command::Create { id, name, prefab, parent, .. } = command {
                let id = id.get_or_insert_with(|| self.ids.make(name, prefab.as_deref(), ""));
                self.plan.made.push(id.clone());
                *parent = parent.take().or_else(|| self.root());
            }
        }
        self.plan.commands = commands;
    }

    fn for_each(
        &mut self,
        labels: &[String],
        command: fn(String) -> Command,
    ) -> Result<(), Diagnostic> {
        let tops = self.tops(labels)?;
        self.plan.commands.extend(tops.into_iter().map(command));
        Ok(())
    }

    /// The labels of what is [`Self::movable`]. In a game, everything is.
    fn tops(&self, labels: &[String]) -> Result<Vec<String>, Diagnostic> {
        Ok(match self.is_playing {
            true => self.topmost(labels).into_iter().cloned().collect(),
            false => self.movable(labels)?.into_iter().map(|it| it.id.clone()).collect(),
        })
    }

    /// The one root of a prefab, under which whatever has no parent must go.
    fn root(&self) -> Option<String> {
        let prefab = Some(self.replica).filter(|it| it.kind() == Kind::Prefab)?;
        prefab.entities().find(|it| it.parent.is_none()).map(|root| root.id.clone())
    }

    /// Those of `labels` that exist and are below none of the others.
    fn topmost<'l>(&self, labels: &'l [String]) -> Vec<&'l String> {
        let found =
            labels.iter().filter_map(|label| Some((label, self.world.find_labelled(label)?)));
        let all: HashSet<_> = found.clone().map(|(_, id)| id.0).collect();
        let tops = found.filter(|&(_, id)| !self.world.ancestors(id).any(|it| all.contains(&it.0)));
        tops.map(|(label, _)| label).collect()
    }

    /// The entries of the topmost of `labels`, in the order of the file.
    fn entries(&self, labels: &[String]) -> Result<Vec<&'a Entity>, Diagnostic> {
        self.needs_file()?;
        let tops: HashSet<&String> = self.topmost(labels).into_iter().collect();
        let is_part =
            |label: &&String| tops.contains(label) && self.replica.entity(label).is_none();
        if let Some(part) = labels.iter().find(is_part) {
            let prefab = self.replica.owner(part).and_then(|it| it.0.prefab.as_deref());
            let cause = format!("{part:?} is a part of a prefab, and goes only with its instance.");
            let remedy =
                format!("Select the instance, or open {}.", prefab.unwrap_or("the prefab"));
            return Err(Diagnostic::error("T1521", cause, remedy));
        }
        Ok(self.replica.entities().filter(|entry| tops.contains(&entry.id)).collect())
    }

    /// [`Self::entries`], for a gesture that a prefab's root cannot take.
    fn movable(&self, labels: &[String]) -> Result<Vec<&'a Entity>, Diagnostic> {
        let (entries, root) = (self.entries(labels)?, self.root());
        if let Some(root) = root.filter(|root| entries.iter().any(|it| it.id == *root)) {
            let cause = format!("{root:?} is the root of this prefab, which has exactly one.");
            return Err(Diagnostic::error("T1522", cause, "Select entities below it."));
        }
        Ok(entries)
    }

    fn needs_file(&self) -> Result<(), Diagnostic> {
        let cause = "Entities cannot be copied, pasted or grouped while a game is in play.";
        let refusal = || Diagnostic::error("T1523", cause, "Stop the game first.");
        if self.is_playing { Err(refusal()) } else { Ok(()) }
    }
}
