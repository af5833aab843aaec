//! Events from outside, such as what a view script has fetched. They come in through the log, so a
//! replay has them without asking again.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use trefoil_core::{Diagnostic, Invalid, Registry, Role, SchemaId, World, suggest};

use super::Entry;
use crate::Engine;

/// How many messages can wait for one tick.
const MAX_WAITING: usize = 256;
/// How much JSON they can hold between them, in bytes.
const MAX_WAITING_BYTES: usize = 1 << 20;

/// An event and its fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Message {
    event: String,
    /// As JSON, which a binary file cannot hold in any other way.
    values: String,
}

impl Message {
    /// Checks `values` against the schema of `event`.
    pub fn new(registry: &Registry, event: &str, values: &Value) -> Result<Self, Invalid> {
        let id = event_id(registry, event).map_err(|fault| fault.under_key("event"))?;
        let message = Self { event: event.to_owned(), values: values.to_string() };
        let fault = if message.bytes() > MAX_WAITING_BYTES {
            let cause =
                format!("The message {event} is over {} KiB of JSON.", MAX_WAITING_BYTES >> 10);
            Some(Invalid::new(
                "T0351",
                cause,
                "Send only what the game needs, or send it in parts.",
            ))
        } else {
            registry[id].check(values).into_iter().next()
        };
        fault.map_or(Ok(message), |fault| Err(fault.under_key("values")))
    }

    pub fn bytes(&self) -> usize {
        self.values.len()
    }

    /// Emits the event. It is checked again, since the scripts may have changed while it waited.
    pub fn emit(&self, world: &mut World) -> Result<(), Diagnostic> {
        let id = event_id(world.registry(), &self.event)?;
        world.check_room()?;
        let row = world.encode(id, &serde_json::from_str(&self.values).unwrap_or_default())?;
        world.emit_row(id, &row);
        Ok(())
    }
}

fn event_id(registry: &Registry, name: &str) -> Result<SchemaId, Invalid> {
    let events = || registry.iter().filter(|(_, it)| it.role == Role::Event && !it.internal);
    events().find(|(_, event)| event.name == name).map(|(id, _)| id).ok_or_else(|| {
        let remedy = suggest(name, events().map(|(_, event)| event.name.as_str()));
        Invalid::new("T0350", format!("The game has no event \"{name}\"."), remedy)
    })
}

impl Engine {
    /// Emits an event at the start of the next tick, where every system of that tick sees it.
    pub fn send(&mut self, event: &str, values: &Value) -> Result<(), Diagnostic> {
        let message = Message::new(self.world.registry(), event, values)?;
        let tick = self.world.tick();
        let waiting = self.inbox.get(&tick).into_iter().flatten().filter_map(Entry::message);
        let (count, bytes) = waiting
            .fold((1, message.bytes()), |(count, bytes), it| (count + 1, bytes + it.bytes()));
        if count > MAX_WAITING || bytes > MAX_WAITING_BYTES {
            let cause = format!(
                "At most {MAX_WAITING} messages, of {} KiB in all, can wait for one tick.",
                MAX_WAITING_BYTES >> 10
            );
            let remedy =
                "Send when something changes, and not on every frame: no tick runs during a pause.";
            return Err(Diagnostic::error("T0351", cause, remedy));
        }
        self.post(tick, Entry::Message(message));
        Ok(())
    }
}
