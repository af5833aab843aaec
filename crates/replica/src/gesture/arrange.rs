//! Moving entities within the hierarchy. None of them moves in the world.

use serde_json::json;
use trefoil_core::glam::Vec3;
use trefoil_core::{Diagnostic, Transform};
use trefoil_document::{Command, Components, Entity};

use super::{Planner, poses};
use crate::HashSet;

impl Planner<'_> {
    pub(super) fn relocate(
        &mut self,
        labels: &[String],
        parent: Option<String>,
        before: Option<String>,
    ) -> Result<(), Diagnostic> {
        let parent = parent.or_else(|| self.root());
        let target = parent.as_deref().map(|id| self.world.labelled(id)).transpose()?;
        let (moved, pose) = (self.tops(labels)?, self.pose(parent.as_deref()));
        for label in &moved {
            let id = self.world.labelled(label)?;
            self.world.check_parent(id, target)?;
            let is_linked =
                self.is_playing || self.replica.entity(label).is_some_and(|it| it.parent == parent);
            if self.world.parent(id) != target || !is_linked {
                let (entity, parent) = (label.clone(), parent.clone());
                self.plan.commands.push(Command::Reparent { entity, parent });
                self.keep_pose(label, &pose);
            }
        }
        if !self.is_playing {
            self.reorder(&moved, parent.as_deref(), before.as_deref());
        }
        Ok(())
    }

    /// Siblings are listed in the order of the file. An entry that is moved there is a larger diff
    /// than one that only gets a parent, so none is unless the list would be wrong.
    fn reorder(&mut self, moved: &[String], parent: Option<&str>, before: Option<&str>) {
        let is_moved: HashSet<&str> = moved.iter().map(String::as_str).collect();
        let is_sibling = |it: &Entity| is_moved.contains(&*it.id) || it.parent.as_deref() == parent;
        let siblings = self.replica.entities().filter(|it| is_sibling(it)).map(|it| it.id.as_str());
        let siblings = Vec::from_iter(siblings);
        // An instance's parts are in no order of this file, and come before all that are.
        let at = before.map_or(siblings.len(), |id| {
            siblings.iter().position(|&it| it == id).unwrap_or_default()
        });
        let stays = |id: &&&str| !is_moved.contains(**id);
        let (ahead, behind) =
            (siblings[..at].iter().filter(stays), siblings[at..].iter().filter(stays));
        let moved = Vec::from_iter(moved.iter().map(String::as_str));
        if ahead.clone().chain(&moved).chain(behind.clone()).eq(&siblings) {
            return;
        }
        let next = behind.clone().next().map(|&id| id.to_owned());
        let before = next.or_else(|| self.after(ahead.clone().next_back()?, &is_moved));
        let reorder = |id: &str| Command::Reorder { entity: id.to_owned(), before: before.clone() };
        self.plan.commands.extend(moved.into_iter().map(reorder));
    }

    /// The first entry after `id`, and after the descendants that follow it, that is not `skipped`.
    pub(super) fn after(&self, id: &str, skipped: &HashSet<&str>) -> Option<String> {
        let top = self.world.find(id);
        let is_below = |it: &Entity| {
            self.world
                .find(&it.id)
                .is_some_and(|it| self.world.ancestors(it).any(|it| Some(it) == top))
        };
        let mut later = self.replica.entities().skip_while(|it| it.id != id).skip(1);
        later.find(|it| !is_below(it) && !skipped.contains(&*it.id)).map(|it| it.id.clone())
    }

    pub(super) fn group(&mut self, labels: &[String]) -> Result<(), Diagnostic> {
        let entries = self.movable(labels)?;
        let Some(first) = entries.first() else { return Ok(()) };
        let is_shared = entries.iter().all(|it| it.parent == first.parent);
        let parent = if is_shared { first.parent.clone() } else { self.root() };
        let above = self.pose(parent.as_deref());
        let places = entries.iter().map(|it| above.child_for(&self.pose(Some(&it.id))).position);
        let (least, most) =
            places.fold((Vec3::MAX, Vec3::MIN), |(a, b), it| (a.min(it), b.max(it)));
        // On the floor of what it holds, and at whole centimetres, so that offsets stay short.
        let middle = (least * 0.5 + most * 0.5).with_y(least.y);
        let local =
            Transform::at(middle.map(|it| ((f64::from(it) * 100.0).round() / 100.0) as f32));
        let position = &poses::fields(&local, 1.0)["position"];
        let id = self.ids.make("Group", None, "");
        self.plan.commands.push(Command::Create {
            id: Some(id.clone()),
            name: "Group".to_owned(),
            parent,
            prefab: None,
            components: Components::from_iter([(
                "Transform".into(),
                json!({ "position": position }),
            )]),
        });
        self.plan
            .commands
            .push(Command::Reorder { entity: id.clone(), before: Some(first.id.clone()) });
        for entry in entries {
            let (entity, parent) = (entry.id.clone(), Some(id.clone()));
            self.plan.commands.push(Command::Reparent { entity, parent });
            self.keep_pose(&entry.id, &above.then(&local));
        }
        self.plan.made.push(id);
        Ok(())
    }
}
