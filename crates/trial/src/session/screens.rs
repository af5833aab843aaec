//! What a test reads of its game's screens, and does to them. The other end is
//! web/sdk/src/testing/ui.ts.

use serde::Deserialize;
use serde_json::{Value, json};
use trefoil_core::Diagnostic;
use trefoil_ui::{Action, headless};

use super::Session;
use super::questions::Target;

#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "camelCase")]
pub enum Request {
    IsOpen { screen: String },
    Texts { screen: Option<String> },
    Get { target: String },
    All { target: String },
    Nameplate { entity: Target },

    Launch,
    Pause,
    Back,
    Operate { target: String, nth: Option<usize>, value: Option<Value> },
    Language { language: Value },
}

impl Session {
    pub(super) fn serve_screens(&mut self, request: Request) -> Result<Value, Diagnostic> {
        let world = self.world();
        let seen = || headless::read(world, &self.game.name);
        let action = match request {
            Request::IsOpen { screen } => return Ok(headless::is_open(world, &screen)?.into()),
            Request::Texts { screen } => {
                screen.as_ref().map(|name| headless::is_open(world, name)).transpose()?;
                let on =
                    seen().into_iter().filter(|it| screen.as_ref().is_none_or(|s| *s == it.screen));
                return Ok(on.map(|it| it.text).filter(|text| !text.is_empty()).collect());
            }
            Request::Get { target } => {
                let seen = seen();
                let found = headless::matches(&seen, &target).next().map(|it| json!(it));
                return found.ok_or_else(|| headless::missing(&seen, "element", &target));
            }
            Request::All { target } => {
                return Ok(headless::matches(&seen(), &target).map(|it| json!(it)).collect());
            }
            Request::Nameplate { entity } => {
                return Ok(headless::nameplate(world, self.entity(&entity)?).into());
            }
            Request::Launch => Action::Launch,
            Request::Pause => Action::Pause,
            Request::Back => Action::Back,
            Request::Operate { target, nth, value } => {
                headless::operate(world, &target, nth, value.as_ref())?
            }
            Request::Language { language } => headless::prefer(world, "language", &language)?,
        };
        self.stand_in = None;
        self.engine_mut().act(action);
        Ok(Value::Null)
    }
}
