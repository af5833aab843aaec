//! The paths and conditions that steer an Animator, for other features that follow the world.
//! Each holds until a script's schemas change.

use trefoil_core::{EntityId, Invalid, Registry, World};

use super::Fault;
use super::condition::Condition;
use super::field::Place;

/// A number that is read by a path, such as `CharacterController.velocity.level`.
pub struct Gauge(Place);

impl Gauge {
    /// Looks a path up.
    pub fn parse(path: &str, registry: &Registry) -> Result<Self, Invalid> {
        Place::find(path, registry).map(Self).map_err(|fault| fault.invalid("path"))
    }

    /// The value for an entity, or `None` if neither it nor an ancestor has the component.
    pub fn read(&self, world: &World, id: EntityId) -> Option<f32> {
        self.0.read(world, id)
    }
}

/// Tests of fields, joined by `&&` and `||`.
pub struct When(Condition);

impl When {
    /// An empty text always holds.
    pub fn parse(text: &str, registry: &Registry) -> Result<Self, Invalid> {
        Condition::parse(text, registry).map(Self).map_err(|fault| fault.invalid("condition"))
    }

    /// Whether it holds for an entity.
    pub fn holds(&self, world: &World, id: EntityId) -> bool {
        self.0.holds(world, id)
    }
}

impl Fault {
    fn invalid(self, what: &str) -> Invalid {
        Invalid::new(self.code, format!("In this {what}, {}.", self.clause), self.remedy)
    }
}
