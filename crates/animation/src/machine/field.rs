//! Reads the numbers that steer an Animator, such as `CharacterController.velocity.level`.

use trefoil_core::prelude::*;
use trefoil_core::{Kind, Registry, Role, SchemaId, suggest};

use super::Fault;

/// A field of a component or a resource. It holds until a script's schemas change.
pub(crate) struct Place {
    schema: SchemaId,
    is_resource: bool,
    /// Where the field starts in a row.
    offset: usize,
    pub reading: Reading,
}

/// How the words of a field are understood.
pub(crate) enum Reading {
    /// No field was named: 1 if the component is there, and 0 if not.
    Presence,
    Float,
    Whole,
    Flag,
    Entity,
    /// The index of one of these.
    Choice(Vec<String>),
    /// The length of a vector of so many axes.
    Length(usize),
    Level,
    /// How far a vector points along this direction of its holder's own space.
    Along(Vec3),
}

impl Place {
    pub fn find(path: &str, registry: &Registry) -> Result<Self, Fault> {
        let mut steps = path.split('.').map(str::trim);
        let name = steps.next().unwrap_or_default();
        let has_rows = |role| matches!(role, Role::Component | Role::Resource);
        let Some(schema) = registry.id(name).filter(|&id| has_rows(registry[id].role)) else {
            let known = registry.schemas().iter().filter(|it| has_rows(it.role));
            let remedy = suggest(name, known.map(|it| it.name.as_str()));
            return Err(unknown(format!("there is no component \"{name}\""), remedy));
        };
        let is_resource = registry[schema].role == Role::Resource;
        let place = |offset, reading| Self { schema, is_resource, offset, reading };

        let (mut fields, mut offset, mut owner) = (&registry[schema].fields, 0, name);
        let Some(mut step) = steps.next() else { return Ok(place(0, Reading::Presence)) };
        let kind = loop {
            let Some(index) = fields.iter().position(|field| field.name == step) else {
                let remedy = suggest(step, fields.iter().map(|field| field.name.as_str()));
                return Err(unknown(format!("{owner} has no field \"{step}\""), remedy));
            };
            offset += fields[..index].iter().map(|field| field.kind.words()).sum::<usize>();
            let Kind::Record { fields: members } = &fields[index].kind else {
                break &fields[index].kind;
            };
            (fields, owner, step) = (members, step, steps.next().unwrap_or_default());
        };
        let part = steps.collect::<Vec<_>>().join(".");
        let (axis, reading) = Reading::of(kind, step, &part)?;
        Ok(place(offset + axis, reading))
    }

    /// The value for an entity, or `None` if neither it nor an ancestor has the component.
    #[inline]
    pub fn read(&self, world: &World, id: EntityId) -> Option<f32> {
        let row = |holder| Some((holder, world.row(holder, self.schema)?));
        let found = if self.is_resource {
            row(EntityId::RESOURCES).map(|(_, row)| (id, row))
        } else {
            row(id).or_else(|| world.ancestors(id).find_map(row))
        };
        if let Reading::Presence = self.reading {
            return Some(found.is_some().into());
        }
        let (holder, row) = found?;
        let word = *row.get(self.offset)?;
        let float = |axis| row.get(self.offset + axis).map_or(0.0, |&word| f32::from_bits(word));
        let vector = || Vec3::new(float(0), float(1), float(2));
        Some(match self.reading {
            Reading::Presence | Reading::Flag => (word != 0).into(),
            Reading::Float => float(0),
            Reading::Whole | Reading::Choice(_) => word as i32 as f32,
            Reading::Entity => world.is_alive(EntityId(word)).into(),
            Reading::Length(2) => Vec2::new(float(0), float(1)).length(),
            Reading::Length(_) => vector().length(),
            Reading::Level => Vec2::new(float(0), float(2)).length(),
            Reading::Along(axis) => vector().dot(world.pose(holder).rotation * axis),
        })
    }
}

impl Reading {
    /// How to read `part` of a field, and from which of its words.
    fn of(kind: &Kind, field: &str, part: &str) -> Result<(usize, Self), Fault> {
        Ok(match (kind, part) {
            (Kind::F32, "") => (0, Self::Float),
            (Kind::I32, "") => (0, Self::Whole),
            (Kind::Bool, "") => (0, Self::Flag),
            (Kind::Entity, "") => (0, Self::Entity),
            (Kind::Enum { options }, "") => (0, Self::Choice(options.clone())),
            (Kind::Vec2 | Kind::Vec3, "x") => (0, Self::Float),
            (Kind::Vec2 | Kind::Vec3, "y") => (1, Self::Float),
            (Kind::Vec3, "z") => (2, Self::Float),
            (Kind::Vec2 | Kind::Vec3, "length") => (0, Self::Length(kind.words())),
            (Kind::Vec3, "level") => (0, Self::Level),
            (Kind::Vec3, "right") => (0, Self::Along(Vec3::X)),
            (Kind::Vec3, "up") => (0, Self::Along(Vec3::Y)),
            (Kind::Vec3, "forward") => (0, Self::Along(Vec3::NEG_Z)),
            (Kind::Vec2 | Kind::Vec3, _) => {
                let parts = ["x", "y", "length", "z", "level", "right", "up", "forward"];
                let parts = &parts[..if *kind == Kind::Vec2 { 3 } else { parts.len() }];
                let cause = format!("{field} is a vector, which is read by one of its parts");
                return Err(unknown(cause, format!("Use one of: {}.", parts.join(", "))));
            }
            (Kind::F32 | Kind::I32 | Kind::Bool | Kind::Entity | Kind::Enum { .. }, _) => {
                return Err(unknown(format!("{field} has no parts"), format!("Remove .{part}.")));
            }
            _ => {
                let remedy = "Use a number, a flag, a choice, an entity or a part of a vector.";
                return Err(unknown(format!("{field} cannot be read as a number"), remedy));
            }
        })
    }
}

fn unknown(clause: String, remedy: impl Into<String>) -> Fault {
    Fault::new("T1004", clause, remedy)
}
