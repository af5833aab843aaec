//! Keeps a world that never ticks in step with a replica, entry by entry. A fault costs only the
//! value or the link that has it, so that a level can be seen while it is mended.

mod likenesses;
mod rows;

use std::collections::{BTreeMap, BTreeSet};

use trefoil_core::{Blueprint, Diagnostic, EntityId, Kind, Name, World};
use trefoil_document::{Entity, MAX_LEVEL_ENTITIES, MAX_PARENT_DEPTH, Prefabs, code};

use self::likenesses::Likenesses;
pub(crate) use self::likenesses::Sublevels;
use self::rows::Dresser;
use crate::stock::Stock;
use crate::{Flat, HashMap, HashSet, Replica};

/// What a world has been given of one replica.
#[derive(Default)]
pub(crate) struct Mirror {
    /// For each instance, the ids of its children.
    parts: HashMap<String, Vec<String>>,
    /// By entry.
    pub faults: BTreeMap<String, Vec<Diagnostic>>,
    /// The entries that name an asset which is not there yet. The world has no path in its place.
    pub waiting: HashSet<String>,
    /// Those assets, until someone takes them to fetch.
    pub wanted: HashSet<String>,
    /// How many entities the world holds.
    count: usize,
    likenesses: Likenesses,
}

struct Entry<'a> {
    id: &'a str,
    flats: Vec<Flat<'a>>,
}

impl Mirror {
    /// Brings these entries up to date. Gives whether anything that a hierarchy shows has changed.
    pub fn update(
        &mut self,
        world: &mut World,
        replica: &Replica,
        dirty: &[&str],
        stock: &Stock,
    ) -> bool {
        let epoch = world.layout_epoch();
        let mut also = BTreeSet::new();
        let mut is_reshaped = self.pass(world, replica, dirty, stock, &mut also);
        is_reshaped |= epoch != world.layout_epoch();
        if is_reshaped {
            // What they lacked may have come, and what they referred to may have been made anew.
            let faulty = self.faults.iter().filter(|it| it.1.iter().any(Diagnostic::is_error));
            also.extend(faulty.map(|(id, _)| id.clone()));
            let registry = world.registry().iter();
            let links = registry.filter(|(_, schema)| {
                !schema.internal && schema.fields.iter().any(|it| it.kind.holds(&Kind::Entity))
            });
            let tables = links.flat_map(|(schema, _)| world.tables([schema]));
            also.extend(tables.flat_map(|it| world.table_ids(it)).map(|&id| world.label(id)));
            let owners = also.iter().filter_map(|id| Some(replica.owner(id)?.0.id.as_str()));
            let owners = Vec::from_iter(BTreeSet::from_iter(owners));
            self.pass(world, replica, &owners, stock, &mut BTreeSet::new());
        }
        is_reshaped
    }

    /// Brings what sublevels show up to date, and gives whether the world has changed.
    pub fn update_likenesses(
        &mut self,
        world: &mut World,
        stock: &Stock,
        sublevels: &mut Sublevels,
    ) -> bool {
        self.likenesses.update(world, stock, sublevels, &mut self.wanted)
    }

    /// Adds to `orphans` the entities whose parents it destroys. Gives whether a name, a parent
    /// or the parts of an instance have changed.
    fn pass(
        &mut self,
        world: &mut World,
        replica: &Replica,
        dirty: &[&str],
        stock: &Stock,
        orphans: &mut BTreeSet<String>,
    ) -> bool {
        let (mut entries, mut is_reshaped) = (Vec::with_capacity(dirty.len()), false);
        for &id in dirty {
            self.faults.remove(id);
            self.waiting.remove(id);
            let flats = replica.entity(id).map(|it| self.flatten(world, it, &stock.game.prefabs));
            let entry = Entry { id, flats: flats.unwrap_or_default() };
            is_reshaped |= self.populate(world, replica, &entry, orphans);
            entries.push(entry);
        }
        // Old links go first, or two entities that swap places would look like a cycle.
        let mut moved = Vec::new();
        let mut dresser = Dresser::new(world, stock);
        for entry in &entries {
            for flat in &entry.flats {
                let Some(id) = world.find(&flat.id) else { continue };
                let parent = flat.parent.as_deref().and_then(|parent| world.find(parent));
                if world.parent(id) != parent || parent.is_some() != flat.parent.is_some() {
                    world.set_parent(id, None).ok();
                    moved.push((entry.id, flat, id, parent));
                }
                is_reshaped |= rename(world, id, &flat.name);
                dresser.dress(world, id, flat);
            }
            for fault in dresser.faults.drain(..) {
                self.fault(entry.id, fault);
            }
            if !dresser.lacking.is_empty() {
                self.waiting.insert(entry.id.to_owned());
                self.wanted.extend(dresser.lacking.drain(..));
            }
        }
        for &(entry, flat, id, parent) in &moved {
            if let Err(fault) = link(world, id, flat, parent) {
                self.fault(entry, fault);
            }
        }
        // A chain that was linked from its lower end is only now as long as it gets.
        for &(entry, flat, id, _) in moved.iter().rev() {
            if world.ancestors(id).nth(MAX_PARENT_DEPTH - 1).is_some() {
                world.set_parent(id, None).ok();
                self.fault(entry, too_deep(flat));
            }
        }
        is_reshaped || !moved.is_empty()
    }

    fn flatten<'a>(
        &mut self,
        world: &World,
        entry: &'a Entity,
        prefabs: &Prefabs,
    ) -> Vec<Flat<'a>> {
        let Entity { id, prefab, overrides, .. } = entry;
        let found = prefab.as_ref().map(|path| (path, prefabs.get(path)));
        let more = found.and_then(|it| it.1).map_or(1, Vec::len);
        if world.find(id).is_none() && self.count + more > MAX_LEVEL_ENTITIES {
            let cause = format!("The file has over {MAX_LEVEL_ENTITIES} entities.");
            self.fault(id, Diagnostic::error(code::LIMIT, cause, "Split it."));
            return Vec::new();
        }
        match found {
            Some((path, None)) => {
                let cause = format!("{id:?} is an instance of {path}, which is missing or faulty.");
                let remedy = "Mend or restore the prefab and its files, or delete the instance.";
                self.fault(id, Diagnostic::error(code::MISSING_FILE, cause, remedy));
            }
            Some((path, Some(prefab))) => {
                let is_lost = |child: &&String| prefab.iter().skip(1).all(|it| it.id != **child);
                for child in overrides.keys().filter(is_lost) {
                    let cause = format!("{id:?} overrides {child:?}, which {path} does not have.");
                    let remedy = "Remove the override, or restore the child.";
                    self.fault(id, Diagnostic::error(code::MISSING_ENTITY, cause, remedy));
                }
            }
            None => {}
        }
        Flat::of(entry, prefabs, world.registry())
    }

    /// Destroys what an entry no longer stands for, and makes what it now does, still bare. Gives
    /// whether it has become an instance, is one no more, or has other parts.
    fn populate(
        &mut self,
        world: &mut World,
        replica: &Replica,
        entry: &Entry,
        orphans: &mut BTreeSet<String>,
    ) -> bool {
        let parts = Vec::from_iter(entry.flats.iter().skip(1).map(|it| it.id.to_string()));
        let is_instance = replica.entity(entry.id).is_some_and(|it| it.prefab.is_some());
        let old = self.parts.remove(entry.id);
        let is_recast = old.as_ref() != is_instance.then_some(&parts);
        let old = old.filter(|_| is_recast).unwrap_or_default();
        let kept: HashSet<&String> =
            if old.is_empty() { Default::default() } else { parts.iter().collect() };
        let lost = old.iter().filter(|id| !kept.contains(id) && replica.entity(id).is_none());
        for id in lost.map(String::as_str).chain(entry.flats.is_empty().then_some(entry.id)) {
            // An entry may give its id to a part of an instance, which then has to be made.
            orphans.insert(id.to_owned());
            let Some(id) = world.find(id) else { continue };
            for child in Vec::from_iter(world.children(id)) {
                orphans.insert(world.label(child));
                world.set_parent(child, None).ok();
            }
            world.destroy(id);
            self.count -= 1;
        }
        let new = entry.flats.iter().filter(|flat| world.find(&flat.id).is_none());
        let bare = |it: &Flat| Blueprint {
            id: it.id.to_string(),
            name: it.name.to_string(),
            ..Blueprint::default()
        };
        let new = Vec::from_iter(new.map(bare));
        match world.load(&new) {
            Ok(()) => self.count += new.len(),
            Err(fault) => self.fault(entry.id, fault),
        }
        if is_instance {
            self.parts.insert(entry.id.to_owned(), parts);
        }
        is_recast
    }

    fn fault(&mut self, entry: &str, fault: Diagnostic) {
        self.faults.entry(entry.to_owned()).or_default().push(fault);
    }
}

fn rename(world: &mut World, id: EntityId, name: &str) -> bool {
    let is_new = world.get::<Name>(id).is_some_and(|old| world.arena.text(old.name) != name);
    if is_new {
        world.rename(id, name);
    }
    is_new
}

fn link(
    world: &mut World,
    id: EntityId,
    flat: &Flat,
    parent: Option<EntityId>,
) -> Result<(), Diagnostic> {
    let Some(name) = &flat.parent else { return Ok(()) };
    let Some(parent) = parent else {
        let cause = format!("The parent of {:?}, {name:?}, is not in the file.", flat.id);
        return Err(Diagnostic::error(code::MISSING_ENTITY, cause, "Give it another parent."));
    };
    if world.ancestors(parent).nth(MAX_PARENT_DEPTH - 2).is_some() {
        return Err(too_deep(flat));
    }
    world.set_parent(id, Some(parent)).map_err(|_| {
        let cause = format!("Parent cycle: {:?} is above its own parent, {name:?}.", flat.id);
        Diagnostic::error(code::PARENT_CYCLE, cause, "Give it another parent.")
    })
}

fn too_deep(flat: &Flat) -> Diagnostic {
    let cause = format!("{:?} is more than {MAX_PARENT_DEPTH} levels of parents deep.", flat.id);
    Diagnostic::error(code::LIMIT, cause, "Give it a parent that is nearer the top.")
}
