//! Saved games of a streamed level. A save says how the whole level differs from its file, loaded or
//! not, so it outlasts a change of the cells. Which parts were loaded is only there so that entities
//! which referred to each other are made together again.

use std::collections::BTreeSet;

use trefoil_core::Blueprint;
use trefoil_core::prelude::*;
use trefoil_save::{Contents, LooseGroup, Streamed};

use super::loose::Loose;
use super::{Progress, Streamer};
use crate::{Layout, StreamState};

impl Layout {
    /// The whole game, which is being played in this level.
    pub fn capture(&self, world: &mut World) -> Contents {
        let present = world.state::<Streamer>().present(self);
        let mut contents = Contents::of_game(world, &present);
        let Streamer { course, plan, .. } = world.state();
        for mut absent in course.memory.all() {
            absent.keep_what_persists(world.registry());
            contents.merge(absent);
        }
        let parts = plan.parts.iter().zip(&course.parts);
        let loaded = parts.filter(|it| it.1.made > 0).map(|it| it.0.name.clone()).collect();
        let loose = course.loose.iter().filter_map(|loose| {
            Some(LooseGroup {
                part: plan.parts[loose.home()?].name.clone(),
                id: self.groups[loose.home()?].get(loose.group as usize)?.id.clone(),
                parked: (!loose.is_live()).then(|| loose.at.to_array()),
            })
        });
        contents.streamed = Some(Streamed { loaded, loose: loose.collect() });
        contents
    }

    /// The name of a piece without which a save cannot be restored, and that is not `asked` for.
    pub fn lacking_for(&self, save: &Contents, asked: &[String]) -> Option<String> {
        let Streamed { loaded, loose } = save.streamed.as_ref()?;
        let names = loaded.iter().chain(loose.iter().map(|it| &it.part));
        let mut parts = Vec::from_iter(names.filter_map(|name| self.plan.find(name)));
        // If the level has been cut anew since, a loose group may be of any part.
        let has_named = parts.iter().all(|&part| self.is_whole(part));
        if has_named && loose.iter().any(|it| self.find_named(it).is_none()) {
            parts = (0..self.groups.len()).collect();
        }
        parts.into_iter().filter_map(|part| self.lacking(part)).find(|it| !asked.contains(it))
    }

    /// The part and the index of a loose group, if it is in the part that a save says.
    fn find_named(&self, loose: &LooseGroup) -> Option<(usize, usize)> {
        self.find_in(self.plan.find(&loose.part)?, &loose.id)
    }

    fn find_in(&self, part: usize, id: &str) -> Option<(usize, usize)> {
        Some((part, self.groups[part].iter().position(|it| it.id == id)?))
    }

    /// Puts a save of this level in place, between two ticks. It must then have a step.
    pub fn restore(&self, world: &mut World, mut save: Contents) -> Result<(), Diagnostic> {
        let Streamed { loaded, loose } = save.streamed.take().unwrap_or_default();
        let mut streamer = Streamer::default();
        streamer.begin(self);
        for part in loaded.iter().filter_map(|name| self.plan.find(name)) {
            let made = self.plan.parts[part].fixed;
            streamer.course.parts[part] =
                Progress { state: StreamState::Loading, made, is_barred: false };
        }
        let mut present = streamer.present(self);
        let mut live = Vec::new();
        for saved @ LooseGroup { id, parked, .. } in &loose {
            let anywhere = || (0..self.groups.len()).find_map(|part| self.find_in(part, id));
            let Some((part, group)) = self.find_named(saved).or_else(anywhere) else { continue };
            let Err(at) = streamer.find_loose(part as u32, group as u32) else { continue };
            if group as u32 >= streamer.course.parts[part].made {
                let place = Vec3::from(parked.unwrap_or_default());
                streamer.course.loose.insert(at, Loose::parked(part as u32, group as u32, place));
                if parked.is_none() {
                    let blueprints = self.groups[part][group].blueprints();
                    present.extend_from_slice(&blueprints);
                    live.push((part, group as u32, blueprints));
                }
            }
        }

        let here: BTreeSet<&str> = present.iter().map(|it| it.id.as_str()).collect();
        for (label, absent) in save.set_aside(world, &here) {
            streamer.course.memory.add(label, absent);
        }
        save.restore(world, &present)?;
        for (part, group, blueprints) in live {
            if let Ok(at) = streamer.find_loose(part as u32, group) {
                streamer.course.loose[at] = streamer.live(world, part, group, &blueprints).0;
            }
        }
        world.with_state(|_, state: &mut Streamer| *state = streamer);
        Ok(())
    }
}

impl Streamer {
    /// The entities of the level that have been made, whether or not they have been destroyed since.
    fn present(&self, layout: &Layout) -> Vec<Blueprint> {
        let mut present = layout.resident.clone();
        for (part, groups) in layout.groups.iter().enumerate() {
            let made = self.course.parts.get(part).map_or(0, |it| it.made);
            for (index, group) in (0..).zip(groups) {
                let loose = self.find_loose(part as u32, index).map(|at| &self.course.loose[at]);
                if loose.map_or(index < made, Loose::is_live) {
                    present.extend(group.blueprints());
                }
            }
        }
        present
    }
}
