//! Looking at a run. None of these makes it tick.

use std::cmp::Reverse;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use trefoil_capture::{Capture, Draw, Shot};
use trefoil_core::{EntityId, World};
use trefoil_workspace::generated;

use super::frame::capture;
use super::who::{Who, position};
use crate::Session;
use crate::budget::{allowance, page, tokens};
use crate::operation::InSession;
use crate::reply::{Answer, Reply, lean, rounded};

/// What a run's scripts have printed, and its errors and warnings with their files and lines.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetConsole {
    run: Option<String>,
    /// The least serious to give.
    level: Option<Level>,
    /// Only lines with this text.
    search: Option<String>,
    /// The number of the first line, such as a reply's `next` or `earlier`. Default: the latest.
    offset: Option<usize>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Level {
    Log,
    Warn,
    Error,
}

/// What a run's ticks have cost on this machine, by script system. A frame at 60 Hz has 16.7 ms.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetPerf {
    run: Option<String>,
    /// Also draw its frame in a browser: times, draws, GPU memory.
    #[serde(default)]
    frame: bool,
}

/// The live state of a run: its resources, and its entities with their positions in the world.
/// With `ids` or `show`, the values of components too.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct CaptureState {
    run: Option<String>,
    /// Just these entities, in full.
    #[schemars(length(max = 1000))]
    ids: Option<Vec<String>>,
    /// Components that an entity must have.
    #[serde(default)]
    with: Vec<String>,
    /// Part of an id or a name.
    search: Option<String>,
    /// An entity: sorts by distance from it.
    near: Option<String>,
    /// Components whose values to give.
    #[serde(default)]
    show: Vec<String>,
    /// The last reply's `next`.
    #[serde(default)]
    offset: usize,
    /// Default 20.
    #[schemars(range(min = 1))]
    limit: Option<usize>,
    /// Also write a replay of the run so far, and give its path.
    #[serde(default)]
    save_replay: bool,
}

impl InSession for GetConsole {
    fn run(self, session: &mut Session) -> Answer {
        const USUAL_LINES: usize = 50;
        let allowance = allowance(&session.caller);
        let (name, run) = session.runs.get(self.run.as_deref())?;
        let is_serious = |level| match self.level.unwrap_or(Level::Log) {
            Level::Log => true,
            Level::Warn => matches!(level, "warn" | "error"),
            Level::Error => level == "error",
        };
        let lines = run.console.lines.iter().filter(|it| {
            is_serious(it.level) && self.search.as_ref().is_none_or(|text| it.text.contains(text))
        });
        let lines = Vec::from_iter(lines);
        let start = match self.offset {
            Some(offset) => lines.partition_point(|line| line.number < offset),
            None => {
                lines.len()
                    - page(lines.iter().rev().take(USUAL_LINES).map(|it| it.to_json()), allowance)
                        .len()
            }
        };
        let shown = page(lines[start..].iter().map(|line| line.to_json()), allowance);
        let errors = run.console.lines.iter().filter(|line| line.level == "error").count();
        Ok(Reply::new()
            .field("run", name)
            .field("total", lines.len())
            .field("errors", errors)
            .some(
                "forgotten",
                Some(run.console.count - run.console.lines.len()).filter(|&count| count > 0),
            )
            .some("earlier", (start > 0).then(|| lines[start.saturating_sub(USUAL_LINES)].number))
            .some("next", lines.get(start + shown.len()).map(|line| line.number))
            .field("lines", shown))
    }
}

impl InSession for GetPerf {
    fn run(self, session: &mut Session) -> Answer {
        let (name, run) = session.runs.get(self.run.as_deref())?;
        let shot = Shot { measure: true, ..Shot::default() };
        let drawn = self.frame.then(|| capture(&mut session.studio, run, &shot)).transpose()?;
        let reply = Reply::new().field("run", name).all(perf(run));
        let Some(drawn) = drawn else { return Ok(reply) };
        let mut frame = frame_cost(&drawn);
        // The other half is for the figures of the ticks and the frame.
        let allowance = allowance(&session.caller) / 2;
        let draws = drawn.cost.map(|cost| cost.draws).unwrap_or_default();
        frame["heaviestDraws"] = page(heaviest(draws), allowance).into();
        Ok(reply.field("frame", frame))
    }
}

/// The draws of most triangles, each with its meshes of most triangles if it has several.
fn heaviest(mut draws: Vec<Draw>) -> impl Iterator<Item = Value> {
    const DRAWS_SHOWN: usize = 30;
    const MESHES_SHOWN: usize = 4;
    draws.sort_by_key(|draw| Reverse(draw.triangles));
    draws.into_iter().take(DRAWS_SHOWN).map(|mut draw| {
        draw.meshes.truncate(if draw.meshes.len() > 1 { MESHES_SHOWN } else { 0 });
        json!(draw)
    })
}

/// The cost of drawing a picture that was measured, less the list of its draws.
pub fn frame_cost(drawn: &Capture) -> Value {
    let mut cost = json!(drawn.cost);
    if let Some(fields) = cost.as_object_mut() {
        fields.retain(|name, _| name != "draws");
    }
    cost["adapter"] = drawn.adapter.as_str().into();
    cost["software"] = drawn.is_software.into();
    cost
}

/// The cost of a run's latest ticks.
pub fn perf(run: &super::run::Run) -> Value {
    const SYSTEMS_SHOWN: usize = 15;
    let ms = |time: Duration| time.as_secs_f64() * 1e3;
    let mut times = Vec::from_iter(run.tick_times.iter().copied());
    times.sort_unstable();
    let share =
        |percent: usize| times.get(times.len().saturating_sub(1) * percent / 100).copied().map(ms);
    let (spent, ticks) = &run.system_times;
    let mut systems = Vec::from_iter(run.engine().scripts().systems.iter().zip(spent));
    systems.sort_by_key(|(_, spent)| Reverse(**spent));
    let systems = systems
        .iter()
        .take(SYSTEMS_SHOWN)
        .map(|(it, spent)| (it.id.clone(), json!(ms(**spent) / f64::from(*ticks))));
    rounded(json!({
        "ticksMeasured": times.len(),
        "entities": run.engine().world().entities().count(),
        "tickMs": lean(json!({ "median": share(50), "p95": share(95), "max": share(100) })),
        "scriptMsPerTick": Value::from_iter(systems),
        "note": "Scripts run in QuickJS here; a browser runs tight loops many times faster.",
    }))
}

impl InSession for CaptureState {
    fn run(self, session: &mut Session) -> Answer {
        let Session { link, runs, caller, .. } = session;
        let (name, run) = runs.get(self.run.as_deref())?;
        let (engine, world) = (run.engine(), run.engine().world());
        let schema =
            |name: &String| world.registry().component(name).map_err(|fault| vec![fault.into()]);
        let with = self.with.iter().map(schema).collect::<Result<Vec<_>, _>>()?;
        self.show.iter().try_for_each(|name| schema(name).map(drop))?;
        let find = |word: &String| {
            Who::any(word, world)
                .and_then(|who| who.find(world).map_or_else(|| world.labelled(word), Ok))
                .map_err(|it| vec![it])
        };
        let mut found = match &self.ids {
            Some(ids) => ids.iter().map(find).collect::<Result<_, _>>()?,
            None => Vec::from_iter(world.entities()),
        };
        let search = self.search.as_deref().map(str::to_lowercase);
        let is_called = |id, search: &String| {
            [&world.label(id), name_of(world, id)]
                .iter()
                .any(|it| it.to_lowercase().contains(search))
        };
        found.retain(|&id| {
            with.iter().all(|&it| world.row(id, it).is_some())
                && search.as_ref().is_none_or(|it| is_called(id, it))
        });
        if let Some(centre) =
            self.near.as_ref().map(find).transpose()?.map(|id| world.pose(id).position)
        {
            // The bits of a number that is not negative sort as it does.
            found.sort_by_cached_key(|&id| world.pose(id).position.distance(centre).to_bits());
        }

        let is_overview =
            self.ids.is_none() && with.is_empty() && search.is_none() && self.offset == 0;
        let resources = rounded(json!(is_overview.then(|| engine.resources())));
        let allowance = allowance(caller).saturating_sub(tokens(&resources.to_string()));
        let rows = page(
            found
                .iter()
                .skip(self.offset)
                .take(self.limit.unwrap_or(20))
                .map(|&id| self.row(world, id)),
            allowance,
        );
        let next = Some(self.offset.saturating_add(rows.len())).filter(|&next| next < found.len());
        let replay = self.save_replay.then(|| engine.recording()).flatten().and_then(|bytes| {
            let file = format!("replays/run-{name}.replay");
            generated::write(link.root(), &file, &bytes);
            generated::read(link.root(), &file).map(|_| format!(".trefoil/{file}"))
        });
        let reply = Reply::new()
            .field("run", name)
            .field("tick", world.tick())
            .some("resources", resources);
        Ok(reply
            .field("total", found.len())
            .field("entities", rows)
            .some("next", next)
            .some("replay", replay))
    }
}

impl CaptureState {
    fn row(&self, world: &World, id: EntityId) -> Value {
        let mut entity = world.describe(id);
        let is_whole = self.ids.is_some() && self.show.is_empty();
        let has = (!is_whole)
            .then(|| Vec::from_iter(entity.components.keys().map(String::as_str)).join(" "));
        entity.components.retain(|name, _| is_whole || self.show.contains(name));
        let name = Some(&entity.name).filter(|&name| *name != entity.id);
        rounded(lean(json!({
            "id": entity.id, "name": name, "parent": entity.parent, "position": position(world, id),
            "has": has, "components": entity.components,
        })))
    }
}

fn name_of(world: &World, id: EntityId) -> &str {
    world.get::<trefoil_core::Name>(id).map_or("", |name| world.arena.text(name.name))
}
