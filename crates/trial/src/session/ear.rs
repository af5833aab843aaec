//! What a test hears of its game. The other end is web/sdk/src/testing/hearing.ts.

use serde::Deserialize;
use serde_json::{Value, json};
use trefoil_audio::Transcript;
use trefoil_core::{Diagnostic, World};

#[derive(Deserialize)]
#[serde(tag = "about", rename_all = "camelCase")]
pub enum Question {
    Played { sound: Option<String>, since: u32 },
    Playing,
    Captions,
    Status,
}

#[derive(Default)]
pub struct Ear(Transcript);

impl Ear {
    /// Called after each tick, if there is code that may ask.
    pub fn listen(&mut self, world: &mut World) {
        self.0.listen(world);
    }

    pub fn answer(&self, world: &World, question: Question) -> Result<Value, Diagnostic> {
        Ok(match question {
            Question::Played { sound, since } => {
                json!(self.0.played(world, sound.as_deref(), since)?)
            }
            Question::Playing => json!(self.0.playing(world)),
            Question::Captions => self.0.mixer().captions().collect(),
            Question::Status => self.0.mixer().status(world),
        })
    }
}
