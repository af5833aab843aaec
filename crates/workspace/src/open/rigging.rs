//! Changes a model's clips and humanoid map, in its own import settings.

use serde_json::{Map, Value, json};
use trefoil_assets::{Cut, Settings};
use trefoil_core::suggest;
use trefoil_rig::Bone;

use super::{Caller, Outcome, Refusal, Workspace};
use crate::kind::{file_of, name_of};
use crate::rigging::{Cookings, take_names};
use crate::rules::Rules;
use crate::tree::Tree;

const BAD_CUT: &str = "T1580";
const BAD_ROLE: &str = "T1581";
const INHERITED: &str = "T1582";
/// Times are written to a ten-thousandth of a second.
const STEPS_A_SECOND: f64 = 1.0e4;
const MAX_NAME_BYTES: usize = 256;

/// Which node a bone of the humanoid map is to have.
#[derive(Clone, Copy, Debug)]
pub enum Choice<'a> {
    /// The one that the importer finds.
    Guess,
    /// None.
    Nothing,
    /// The one of this name.
    Node(&'a str),
}

impl Workspace {
    /// Makes the clip `name` the part of `take` from `start` to `end` seconds. If it `is_new`, no
    /// clip may have that name yet.
    pub fn cut_clip(
        &mut self,
        caller: &Caller,
        path: &str,
        (name, is_new): (&str, bool),
        take: &str,
        [start, end]: [f64; 2],
    ) -> Result<Outcome, Refusal> {
        let refuse = |cause: String, remedy: &str| Err(Refusal::new(BAD_CUT, cause, remedy));
        let Cookings { rig, plain, .. } = Cookings::of(&self.root, path)?;
        let Some(duration) = plain.clip(take).map(|take| f64::from(take.duration)) else {
            let remedy = suggest(take, plain.clips.iter().map(|take| take.name.as_str()));
            return refuse(format!("{path} has no take {take:?}."), &remedy);
        };
        if name.trim().is_empty() || name.len() > MAX_NAME_BYTES {
            let cause = format!("A clip's name has from 1 to {MAX_NAME_BYTES} bytes.");
            return refuse(cause, "Choose another.");
        }
        // A new `Walk` would hide `Armature|Walk` from all that play it by that name.
        if is_new && Cut::find_take(&take_names(&rig), name).is_some() {
            return refuse(format!("{path} has a clip {name:?} already."), "Choose another name.");
        }
        let round = |time: f64| (time * STEPS_A_SECOND).round() / STEPS_A_SECOND;
        // A duration that has been through an engine may be a hair off.
        let end = if (end - duration).abs() * STEPS_A_SECOND < 1.0 { duration } else { end };
        let [start, end, last] = [start, end, duration].map(round);
        if !(0.0 <= start && start < end && end <= last) {
            let cause =
                format!("{start} s to {end} s is no part of {take:?}, which lasts {last} s.");
            return refuse(cause, "Choose a start and a later end within the take.");
        }
        let parts = [
            (take != name).then(|| ("take", json!(take))),
            (start > 0.0).then(|| ("start", json!(start))),
            (end < last).then(|| ("end", json!(end))),
        ];
        let cut = Map::from_iter(parts.into_iter().flatten().map(|(key, it)| (key.to_owned(), it)));
        if cut.is_empty() {
            return self.uncut_clip(caller, path, name);
        }
        let verb = if is_new { "Make the clip" } else { "Trim" };
        self.edit_import_settings(caller, path, &format!("{verb} {name}"), |own| {
            set_entry(own, "clips", name, Some(cut.into()));
            Ok(())
        })
    }

    /// Takes back a trim, or deletes a clip that is a part of another's take.
    pub fn uncut_clip(
        &mut self,
        caller: &Caller,
        path: &str,
        name: &str,
    ) -> Result<Outcome, Refusal> {
        let cut = self.import_settings(path)?.clips.remove(name);
        let is_part = cut.as_ref().is_some_and(|cut| cut.take.is_some());
        let verb = if is_part { "Delete the clip" } else { "Untrim" };
        self.edit_import_settings(caller, path, &format!("{verb} {name}"), |own| {
            let was_own = set_entry(own, "clips", name, None);
            if cut.is_some() && !was_own { Err(inherited(name)) } else { Ok(()) }
        })
    }

    /// Chooses the node of a bone. A map that cannot hold is written too, since two bones swap
    /// their nodes only by way of one: [`crate::rigging()`] tells what is wrong with it.
    pub fn map_bone(
        &mut self,
        caller: &Caller,
        path: &str,
        bone: &str,
        choice: Choice,
    ) -> Result<Outcome, Refusal> {
        let Some(role) = Bone::named(bone) else {
            let known = Bone::ALL.map(|bone| bone.to_string());
            let remedy = suggest(bone, known.iter().map(String::as_str));
            return Err(Refusal::new(
                BAD_ROLE,
                format!("A humanoid has no bone {bone:?}."),
                remedy,
            ));
        };
        let Cookings { settings, plain, .. } = Cookings::of(&self.root, path)?;
        let names = || plain.nodes.iter().map(|node| node.name.as_str());
        let value = match choice {
            Choice::Guess => None,
            Choice::Nothing => Some(Value::Null),
            Choice::Node(node) if names().any(|name| name == node) => Some(node.into()),
            Choice::Node(node) => {
                let cause = format!("{path} has no node {node:?}.");
                return Err(Refusal::new(BAD_ROLE, cause, suggest(node, names())));
            }
        };
        let is_taking_back = value.is_none() && settings.humanoid.contains_key(&role);
        let name = format!("Map the {bone} of {}", name_of(path));
        self.edit_import_settings(caller, path, &name, |own| {
            let was_own = set_entry(own, "humanoid", bone, value);
            if is_taking_back && !was_own { Err(inherited(bone)) } else { Ok(()) }
        })
    }

    /// Takes back every choice of a node that the model's own settings make.
    pub fn unmap_bones(&mut self, caller: &Caller, path: &str) -> Result<Outcome, Refusal> {
        let is_set = !self.import_settings(path)?.humanoid.is_empty();
        let name = format!("Reset the humanoid map of {}", name_of(path));
        self.edit_import_settings(caller, path, &name, |own| match own.shift_remove("humanoid") {
            None if is_set => Err(inherited("humanoid")),
            _ => Ok(()),
        })
    }

    fn import_settings(&self, path: &str) -> Result<Settings, Refusal> {
        Ok(Rules::new(&Tree::new(Some(&self.folder()))).settings(file_of(path))?)
    }
}

/// Sets or removes one entry of a setting that is a map, and says whether it was there.
fn set_entry(own: &mut Map<String, Value>, setting: &str, key: &str, value: Option<Value>) -> bool {
    let mut entries = own.get(setting).and_then(Value::as_object).cloned().unwrap_or_default();
    let old = match value {
        Some(value) => entries.insert(key.to_owned(), value),
        None => entries.shift_remove(key),
    };
    if !entries.is_empty() {
        own.insert(setting.to_owned(), entries.into());
    } else if old.is_some() {
        own.shift_remove(setting);
    }
    old.is_some()
}

fn inherited(what: &str) -> Refusal {
    let cause = format!("{what:?} is set for a whole folder, and not for this model alone.");
    Refusal::new(INHERITED, cause, "Take it out of that folder's import.json.")
}
