//! What a playback has to tell, kept for as long as the world cannot be written.

use std::ops::Range;

use trefoil_core::prelude::*;

use crate::{AnimationEnded, AnimationMarker, AnimationStarted};

#[derive(Clone, Copy)]
pub(crate) enum What {
    Started,
    Finished,
    Interrupted,
    Marker,
}

/// It is emptied by being published, and filling it again allocates nothing.
#[derive(Default)]
pub(crate) struct News {
    /// Each with where in `names` those of its layer, its state and any marker are.
    items: Vec<(What, [Range<usize>; 3])>,
    names: String,
}

impl News {
    /// `names` are those of the layer, the state and any marker.
    pub fn add(&mut self, what: What, names: [&str; 3]) {
        // The still that stands in for a start has no name, and is nobody's business.
        if names[1].is_empty() {
            return;
        }
        let places = names.map(|name| {
            self.names += name;
            self.names.len() - name.len()..self.names.len()
        });
        self.items.push((what, places));
    }

    /// Emits it all as the events of `entity`.
    pub fn publish(&mut self, world: &mut World, entity: EntityId) {
        for (what, [layer, name, marker]) in self.items.drain(..) {
            let [layer, name] = [layer, name].map(|it| world.arena.add_text(&self.names[it]));
            let ended = |finished| AnimationEnded { entity, layer, name, finished };
            match what {
                What::Started => world.emit(AnimationStarted { entity, layer, name }),
                What::Finished => world.emit(ended(Flag::ON)),
                What::Interrupted => world.emit(ended(Flag::OFF)),
                What::Marker => match world.check_room() {
                    Ok(()) => {
                        let marker = world.arena.add_text(&self.names[marker]);
                        world.emit(AnimationMarker { entity, layer, state: name, name: marker });
                    }
                    Err(full) => world.report(full),
                },
            }
        }
        self.names.clear();
    }
}
