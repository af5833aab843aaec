//! What scripts ask for that remakes the whole world, and so waits until the tick is over.

use trefoil_core::glam::{DVec3, IVec3};
use trefoil_core::{Blueprint, CurrentLevel, Diagnostic, EntityId, suggest};
use trefoil_save::Contents;

use crate::{Engine, Game};

/// The longest shift of the origin along any axis, in metres. A 32-bit number holds it exactly.
const MAX_SHIFT: f64 = (1 << 24) as f64;

/// Empty between ticks, so no snapshot needs it.
#[derive(Default)]
pub(crate) struct Upheaval {
    /// The path of the next level, and the entities that go there too.
    level: Option<(String, Vec<EntityId>)>,
    origin: IVec3,
    /// The saved games that take over after that, each with its slot.
    pub saves: Vec<(String, Contents)>,
}

impl Game {
    /// Whether it has such a level, at hand or still to be fetched.
    pub(crate) fn has_level(&self, path: &str) -> bool {
        self.level_at(path).is_ok() || self.absent().any(|(level, _)| level == path)
    }

    pub(crate) fn level_at(&self, path: &str) -> Result<&[Blueprint], Diagnostic> {
        let found = if path == self.level { Some(&self.entities) } else { self.levels.get(path) };
        found.map(Vec::as_slice).ok_or_else(|| {
            let known = self.levels.keys().chain([&self.level]).map(String::as_str);
            let cause = format!("There is no level \"{path}\".");
            Diagnostic::error("T0311", cause, suggest(path, known))
        })
    }
}

impl Engine {
    /// Asks for the level at `path`, or else for the current one again. The last to ask decides.
    pub(crate) fn queue_level(
        &mut self,
        path: Option<String>,
        keep: Vec<EntityId>,
    ) -> Result<(), Diagnostic> {
        let current = self.world.resource::<CurrentLevel>().path;
        let path = path.unwrap_or_else(|| self.world.arena.text(current).to_owned());
        if !self.game.has_level(&path) {
            self.game.level_at(&path)?;
        }
        self.upheaval.level = Some((path, keep));
        Ok(())
    }

    /// Asks for the whole metres nearest to a point to become the origin. The last to ask decides.
    pub(crate) fn queue_shift(&mut self, to: DVec3) -> Result<(), Diagnostic> {
        if to.abs().max_element() > MAX_SHIFT {
            let cause = format!("The origin cannot move more than {MAX_SHIFT} m at once.");
            return Err(Diagnostic::error("T0311", cause, "Shift it more often."));
        }
        self.upheaval.origin = to.round().as_ivec3();
        Ok(())
    }

    /// The path of a level that the tick cannot end without, and that the game has yet to be
    /// [given](Engine::add_level).
    pub fn awaited_level(&self) -> Option<&str> {
        let Upheaval { level, saves, .. } = &self.upheaval;
        let is_wanted = |(path, assets): &(&str, &[String])| {
            // What was carried out of a level may look as only that level says.
            let is_needed_by = |save: &Contents| {
                save.level == *path || assets.iter().any(|asset| save.mentions(asset))
            };
            level.as_ref().is_some_and(|it| it.0 == *path)
                || saves.iter().any(|it| is_needed_by(&it.1))
        };
        self.game.absent().find(is_wanted).map(|(path, _)| path)
    }

    /// Puts a level's entities, or its resident ones, in the world. Gives the index of its layout.
    pub(crate) fn enter_level(
        &mut self,
        path: &str,
        keep: &[EntityId],
    ) -> Result<Option<usize>, Diagnostic> {
        let layout = self.lay_out(path)?;
        let blueprints = match layout {
            Some(index) => &self.streams.layouts(&self.game)[index].resident,
            None => self.game.level_at(path)?,
        };
        self.world.enter_level(path, blueprints, keep).map(|()| layout)
    }

    /// Does what was asked for in this tick. A new level has an origin of its own. False if something
    /// must be fetched first, and this be called again.
    pub(crate) fn upheave(&mut self) -> bool {
        if self.awaited_level().is_some() || !self.has_pieces_for_saves() {
            return false;
        }
        let Upheaval { level, origin, saves } = std::mem::take(&mut self.upheaval);
        if let Some((path, keep)) = level {
            match self.enter_level(&path, &keep) {
                Ok(layout) => {
                    self.world.end_level();
                    self.begin_streaming(layout);
                }
                Err(problem) => self.world.report(problem),
            }
        } else if origin != IVec3::ZERO {
            self.world.shift_origin(origin);
        }
        for (slot, contents) in saves {
            self.load_save(&slot, contents).unwrap_or_else(|problem| self.world.report(problem));
        }
        self.stream_new_level()
    }
}
