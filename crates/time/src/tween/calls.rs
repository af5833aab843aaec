//! What scripts can ask of tweens. Values are checked here as a level's would be, so that a mistake
//! has a line.

use serde_json::{Map, Value, json};
use trefoil_core::glam::DVec4;
use trefoil_core::prelude::*;
use trefoil_core::{Role, SchemaId, suggest, whole_ticks};

use super::channel::{Channel, Form};
use super::{Tween, Tweens};
use crate::kept::Kept;

const MAX_TWEENS: usize = 100_000;
/// Of the events and the names of groups that all tweens carry.
const MAX_BYTES: u64 = 64 << 20;

record! {
    /// A tween to start.
    struct TweenOrder {
        /// Whose component it changes. A resource needs none.
        entity: EntityId = EntityId::NONE,
        /// The name of the component or resource.
        target: Text = Text::EMPTY,
        /// The values at its end, as a JSON object. An axis that is null is left alone.
        to: Text = Text::EMPTY => or("{}"),
        /// Values to start from in place of the present ones, likewise.
        from: Text = Text::EMPTY => or("{}"),
        /// How long one play takes.
        seconds: f32 = 1.0 => min(0.0).unit("s"),
        /// How the change is spread over that time.
        ease: Choice<Ease> = Ease::Linear.into(),
        /// How long it waits before it begins.
        delay: f32 = 0.0 => min(0.0).unit("s"),
        /// How many more times it plays; -1 is for ever.
        repeat: i32 = 0 => min(-1.0),
        /// Makes every other play run backwards.
        yoyo: Flag = Flag::OFF,
        /// The time group that it keeps to, in place of its entity's.
        group: Text = Text::EMPTY,
        /// The name of an event to emit at its end.
        event: Text = Text::EMPTY,
        /// The values of that event, as a JSON object.
        values: Text = Text::EMPTY => or("{}"),
    }
}

record! {
    /// Names a tween.
    struct TweenHandle {
        /// Its id. No tween has 0.
        tween: i32 = 0,
    }
}

record! {
    /// Names an entity's tweens.
    struct TweenOwner {
        /// The entity.
        entity: EntityId = EntityId::NONE,
    }
}

pub(super) fn declare(app: &mut App) {
    app.call("tweens.start", "Starts a tween.", start)
        .call("tweens.find", "Gives a tween back while it waits or runs.", find)
        .call("tweens.cancel", "Stops a tween where it is.", cancel)
        .call("tweens.cancelAll", "Stops an entity's tweens where they are.", cancel_all);
}

fn start(world: &mut World, order: TweenOrder) -> Result<TweenHandle, Diagnostic> {
    world.check_room()?;
    let Tweens { owners, bytes, .. } = world.state();
    if owners.len() >= MAX_TWEENS || *bytes > MAX_BYTES {
        let cause = format!(
            "At most {MAX_TWEENS} tweens run at once, with {} MiB of events to emit.",
            MAX_BYTES >> 20
        );
        return Err(Diagnostic::error(
            "T0904",
            cause,
            "Look for a system that starts them without end.",
        ));
    }
    let schema = find_schema(world, order.target, &[Role::Component, Role::Resource])?;
    let mut digest = Digest::default();
    let channels = channels(world, schema, &order)?;
    for channel in &channels {
        digest.text(&channel.field).add(channel.from.is_some());
        for lane in [channel.from.unwrap_or_default(), channel.to].iter().flat_map(DVec4::to_array)
        {
            digest.float(lane as f32);
        }
    }
    let mut then = None;
    if order.event != Text::EMPTY {
        let event = find_schema(world, order.event, &[Role::Event])?;
        let values = object(world, order.values)?.into();
        let row = world.encode(event, &values)?;
        digest.add(world.hash_row(event, &row, 0));
        then = Some((event, Kept::by_name(world, event, &row)));
    }
    // Hosts write some numbers differently, so the JSON is hashed by what was read from it.
    let rest = TweenOrder { to: Text::EMPTY, from: Text::EMPTY, values: Text::EMPTY, ..order };
    digest.add(world.hash_row(world.id_of::<TweenOrder>(), trefoil_core::Record::words(&rest), 0));

    let is_resource = world.registry()[schema].role == Role::Resource;
    let entity = if is_resource { EntityId::RESOURCES } else { order.entity };
    let tween = Tween {
        schema,
        channels,
        ease: order.ease.get(),
        ticks: whole_ticks(order.seconds.into()).max(1),
        plays: u32::try_from(order.repeat).ok().map(|repeat| repeat + 1),
        yoyo: order.yoyo.get(),
        group: (order.group != Text::EMPTY).then(|| world.arena.text(order.group).to_owned()),
        then,
        age: -f64::from(whole_ticks(order.delay.into())),
        is_new: true,
        has_begun: false,
    };
    let id =
        world.with_state(|_, tweens: &mut Tweens| tweens.start(entity, tween, digest.finish()));
    Ok(TweenHandle { tween: id })
}

fn find(world: &mut World, handle: TweenHandle) -> Result<Option<TweenHandle>, Diagnostic> {
    let tweens = world.state::<Tweens>();
    let is_running = tweens.owners.get(&handle.tween).is_some_and(|&entity| {
        world.is_alive(entity) || tweens.running[&(entity, handle.tween)].is_new
    });
    Ok(is_running.then_some(handle))
}

fn cancel(world: &mut World, handle: TweenHandle) -> Result<(), Diagnostic> {
    world.with_state(|_, tweens: &mut Tweens| tweens.remove(handle.tween));
    Ok(())
}

fn cancel_all(world: &mut World, owner: TweenOwner) -> Result<(), Diagnostic> {
    world.with_state(|_, tweens: &mut Tweens| tweens.retain_of(owner.entity, |_, _| false));
    Ok(())
}

fn channels(
    world: &mut World,
    schema: SchemaId,
    order: &TweenOrder,
) -> Result<Vec<Channel>, Diagnostic> {
    let (to, from) = (object(world, order.to)?, object(world, order.from)?);
    let mut channels = ends(world, schema, to)?;
    let name = world.registry()[schema].name.clone();
    if channels.is_empty() {
        let cause = format!("The tween names no field of {name}.");
        return Err(Diagnostic::error("T0902", cause, "Give it the values to end at."));
    }
    for start in ends(world, schema, from)? {
        let channel = channels.iter_mut().find(|it| it.is_rival_of(&start)).ok_or_else(|| {
            let cause = format!("The tween has a start for {name}.{}, but no end.", start.field);
            Diagnostic::error("T0902", cause, "Give `from` only what the tween changes.")
        })?;
        channel.from = Some(start.to);
    }
    Ok(channels)
}

/// A channel that ends at each of `values`.
fn ends(
    world: &mut World,
    id: SchemaId,
    values: Map<String, Value>,
) -> Result<Vec<Channel>, Diagnostic> {
    let mut channels = Vec::new();
    for (name, given) in values {
        // A range holds for every axis, so an axis that is left out is checked as one that is not.
        let mut whole = given.clone();
        if let Some(axes @ ([_, _] | [_, _, _])) = whole.as_array_mut().map(Vec::as_mut_slice) {
            let any = axes.iter().find(|axis| !axis.is_null()).cloned().unwrap_or_default();
            axes.iter_mut().filter(|axis| axis.is_null()).for_each(|axis| *axis = any.clone());
        }
        let row = world.encode(id, &json!({ &name: whole }))?;
        let schema = &world.registry()[id];
        let Some((field, words)) = schema.layout().find(|(field, _)| field.name == name) else {
            continue;
        };
        let forms = Form::all(&field.kind);
        if forms.is_empty() || field.read_only {
            let cause = format!("{}.{name} cannot be tweened.", schema.name);
            let remedy = "Tween a number, a vector, a rotation or a colour that scripts can write.";
            return Err(Diagnostic::error("T0902", cause, remedy));
        }
        for &form in forms {
            if !matches!(form, Form::Axis(axis, _) if given[usize::from(axis)].is_null()) {
                let to = form.read(&row[words.clone()]);
                channels.push(Channel { field: name.clone(), form, from: None, to });
            }
        }
    }
    Ok(channels)
}

fn find_schema(world: &World, name: Text, roles: &[Role]) -> Result<SchemaId, Diagnostic> {
    let (name, registry) = (world.arena.text(name), world.registry());
    registry.id(name).filter(|&id| roles.contains(&registry[id].role)).ok_or_else(|| {
        let known = registry.schemas().iter().filter(|schema| roles.contains(&schema.role));
        let remedy = suggest(name, known.map(|schema| schema.name.as_str()));
        Diagnostic::error("T0902", format!("A tween cannot use \"{name}\"."), remedy)
    })
}

fn object(world: &World, json: Text) -> Result<Map<String, Value>, Diagnostic> {
    serde_json::from_str(world.arena.text(json)).map_err(|_| {
        let remedy = "Pass an object such as { position: [0, 1, 0] }.";
        Diagnostic::error("T0902", "The values of a tween are not an object.", remedy)
    })
}
