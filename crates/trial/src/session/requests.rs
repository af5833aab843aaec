//! What tests and bots can ask for, and the requests that change the game. The other end is
//! web/sdk/src/testing/channel.ts.

use serde::Deserialize;
use serde_json::{Map, Value};
use trefoil_core::glam::Vec2;
use trefoil_core::{ActionValue, Diagnostic, suggest};
use trefoil_engine::Edit;

use super::questions::Target;
use super::{Session, ear, screens};
use crate::cue::{self, Act, Cue};
use crate::parallel::Stop;
use crate::project::check_level;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
pub enum Request {
    Suggest { name: String, known: Vec<String> },
    Print { line: String },
    Level { level: String },

    Step,
    Hold(Input),
    Press(Input),
    Send { event: String, values: Value },
    Queue { inputs: Value },
    Set { entity: Target, component: String, values: Value },
    SetResource { resource: String, values: Value },
    Remove { entity: Target, component: String },
    Spawn { prefab: Option<String>, name: String, components: Map<String, Value> },
    Destroy { entity: Target },

    Find { entity: Target },
    Named { name: String },
    Tagged { tag: String },
    Has { entity: Target, component: String },
    Get { entity: Target, component: String },
    Resource { resource: String },
    Query { components: Vec<String> },
    Pose { entity: Target },
    Name { entity: Target },
    Parent { entity: Target },
    Children { entity: Target },
    Events { event: String, since: u32 },
    Console,
    Sound(ear::Question),
    Ui(screens::Request),
    Call { name: String, values: Value },
}

#[derive(Deserialize)]
pub struct Input {
    player: u32,
    action: String,
    value: Vec2,
}

/// Answers with `{"Ok": value}` or `{"Err": diagnostic}`. There is no session while the tests are
/// only being listed.
pub fn answer(session: Option<&mut Session>, json: &str) -> String {
    let reply = match (serde_json::from_str(json), session) {
        (Ok(Request::Suggest { name, known }), _) => {
            Ok(suggest(&name, known.iter().map(String::as_str)).into())
        }
        (Ok(request), Some(session)) => session.serve(request),
        (Ok(_), None) => Ok(Value::Null),
        (Err(error), _) => {
            let cause = format!("The game cannot read what it was passed: {error}.");
            Err(Diagnostic::error(
                "T0311",
                cause,
                "Pass numbers, strings, lists and plain objects.",
            ))
        }
    };
    serde_json::to_string(&reply).expect("a reply is JSON")
}

impl Session {
    fn serve(&mut self, request: Request) -> Result<Value, Diagnostic> {
        let now = self.world().tick();
        if matches!(request, Request::Hold(_) | Request::Press(_) | Request::Send { .. }) {
            self.hands.check_room(1)?;
        }
        match request {
            Request::Level { level } => check_level(&self.folder, &level)?,
            Request::Print { line } => self.memory.note_line(&line, true),
            Request::Step => return self.step(),
            Request::Hold(Input { player, action, value }) => {
                self.world().input.map().check_action(&action)?;
                match value == Vec2::ZERO {
                    true => self.hands.release(now, player, &action),
                    false => self.hands.hold(now, player, &action, ActionValue::new(value)),
                }
            }
            Request::Press(Input { player, action, value }) => {
                self.world().input.map().check_action(&action)?;
                self.hands.press(now, player, &action, ActionValue::new(value));
            }
            Request::Send { event, values } => {
                let schema = &self.world().registry()[self.schema(&event)?];
                schema.check(&values).into_iter().next().map_or(Ok(()), Err)?;
                self.hands.queue(now, [Cue { tick: 0, act: Act::Message { event, values } }]);
            }
            Request::Queue { inputs } => return Ok(self.queue(&inputs)?.into()),
            Request::Set { entity, component, values } => {
                return self.edit(Edit::Set {
                    entity: Some(self.label(&entity)?),
                    component,
                    values,
                });
            }
            Request::SetResource { resource: component, values } => {
                return self.edit(Edit::Set { entity: None, component, values });
            }
            Request::Remove { entity, component } => {
                return self.edit(Edit::Remove { entity: self.label(&entity)?, component });
            }
            Request::Spawn { prefab, name, components } => {
                prefab.as_deref().map_or(Ok(()), |path| self.check_prefab(path))?;
                return self.edit(Edit::Spawn { prefab, name, components });
            }
            Request::Destroy { entity } => {
                return self.edit(Edit::Destroy { entity: self.label(&entity)? });
            }
            Request::Sound(question) => return self.ear.answer(self.world(), question),
            Request::Ui(request) => return self.serve_screens(request),
            question => return self.look(question),
        }
        Ok(Value::Null)
    }

    /// Runs a tick for a test, and gives the level. An error ends the test.
    fn step(&mut self) -> Result<Value, Diagnostic> {
        let found = if self.stop.is_raised() { vec![Stop::diagnostic()] } else { self.tick() };
        let error = found.iter().find(|problem| problem.is_error()).cloned();
        self.problems.extend(found);
        error.map_or_else(|| Ok(self.level().into()), Err)
    }

    fn edit(&mut self, edit: Edit) -> Result<Value, Diagnostic> {
        self.stand_in = None;
        Ok(self.engine_mut().edit(edit)?.0.into())
    }

    fn label(&self, target: &Target) -> Result<String, Diagnostic> {
        Ok(self.world().label(self.entity(target)?))
    }

    /// Queues a file or a list of inputs, and gives the ticks until the last has been heard.
    fn queue(&mut self, inputs: &Value) -> Result<u32, Diagnostic> {
        let cues = match inputs.as_str() {
            None => cue::read(&self.game, inputs)?,
            // The failure is placed in the test, so its cause has to say where the file is wrong.
            Some(path) => cue::read_file(&self.folder, &self.game, path).map_err(|mut fault| {
                if let Some(line) = fault.line {
                    fault.cause = format!("{path}:{line}: {}", fault.cause);
                }
                fault
            })?,
        };
        self.hands.check_room(cues.len())?;
        let ticks = cues.last().map_or(0, |cue| cue.tick.saturating_add(1));
        self.hands.queue(self.runner.engine().world().tick(), cues);
        Ok(ticks)
    }

    /// A game leaves out the prefabs of assets that it can never use, and so does its replay.
    fn check_prefab(&self, path: &str) -> Result<(), Diagnostic> {
        let is_left_out = !self.game.prefabs.contains_key(path) && path.ends_with(".prefab.json");
        if is_left_out && self.folder.resolve(path).is_ok() {
            let cause = format!("The game is built without {path}: nothing in it uses its assets.");
            let remedy = "Place the prefab in the level, or spawn it from a script.";
            return Err(Diagnostic::error("T2005", cause, remedy));
        }
        Ok(())
    }
}
