//! What a test hears of its game. The other end is web/sdk/src/testing/hearing.ts.

use serde::Deserialize;
use serde_json::Value;
use trefoil_core::{Diagnostic, World};

#[derive(Deserialize)]
pub struct Question {}

#[derive(Default)]
pub struct Ear {}

impl Ear {
    /// Called after each tick, if there is code that may ask.
    pub fn listen(&mut self, _world: &mut World) {}

    pub fn answer(&self, _world: &World, _question: Question) -> Result<Value, Diagnostic> {
        Ok(Value::Null)
    }
}
