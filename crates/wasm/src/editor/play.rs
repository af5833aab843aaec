//! A game in play on the stage: `web/editor/src/play`.

use serde_json::json;
use trefoil_core::Diagnostic;
use trefoil_playback::{Leftovers, Session, Sources};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::session::{parse, thrown};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// The run that is going on, and what the last one has left.
#[derive(Default)]
pub struct Play {
    session: Option<Session>,
    leftovers: Option<Leftovers>,
}

impl Play {
    fn session(&mut self) -> Result<&mut Session, String> {
        let refusal = || Diagnostic::error("T1553", "No game is in play.", "Press Play.");
        self.session.as_mut().ok_or_else(|| thrown(refusal()))
    }
}

#[wasm_bindgen]
impl Engine {
    /// Starts a run of the game that the stage has just made.
    #[wasm_bindgen(js_name = playBegin)]
    pub fn play_begin(&mut self) {
        self.desk.play = Play { session: Some(Session::begin(&mut self.engine)), leftovers: None };
    }

    /// `resume`, for a tick of the run.
    #[wasm_bindgen(js_name = playResume)]
    pub fn play_resume(&mut self, is_timed: bool) -> Result<i32, String> {
        let clock = is_timed.then_some(&now as &dyn Fn() -> f64);
        let step = self.desk.play.session()?.resume(&mut self.engine, clock);
        Ok(self.hand_over(step))
    }

    /// Sets out for a tick, and gives how many must be run to get there.
    #[wasm_bindgen(js_name = playSeek)]
    pub fn play_seek(&mut self, tick: u32) -> Result<u32, String> {
        let way = self.desk.play.session()?.seek(&mut self.engine, tick).map_err(thrown)?;
        if way.is_new_world {
            self.framer.start_over(self.engine.world_mut());
        }
        Ok(way.ticks)
    }

    /// Makes the present tick the last.
    #[wasm_bindgen(js_name = playGoOn)]
    pub fn play_go_on(&mut self) -> Result<(), String> {
        self.desk.play.session()?.go_on(&mut self.engine);
        Ok(())
    }

    /// Takes a `Scripts`.
    #[wasm_bindgen(js_name = playSwap)]
    pub fn play_swap(&mut self, scripts: &str) -> Result<(), String> {
        self.desk.play.session()?.swap_scripts(&mut self.engine, parse(scripts)?);
        Ok(())
    }

    /// Makes a list of commands as one step, and gives the ids that they made.
    #[wasm_bindgen(js_name = playEdit)]
    pub fn play_edit(&mut self, name: &str, commands: &str) -> Result<Vec<String>, String> {
        let stage = &self.desk.stage;
        let entry = |id: &str| stage.shown()?.entity(id);
        let sources = Sources { prefabs: &stage.stock().prefabs, entry: &entry };
        let made =
            self.desk.play.session()?.edit(&mut self.engine, name, parse(commands)?, sources);
        self.framer.observe(self.engine.world_mut());
        made.map_err(thrown)
    }

    /// Shows a list of commands without making them.
    #[wasm_bindgen(js_name = playPreview)]
    pub fn play_preview(&mut self, commands: &str) -> Result<(), String> {
        let commands = parse(commands)?;
        self.change(|session, engine| session.preview(engine, commands))
    }

    /// Takes back the last step, and gives what to say of that.
    #[wasm_bindgen(js_name = playUndo)]
    pub fn play_undo(&mut self) -> Result<Option<String>, String> {
        self.change(Session::undo)
    }

    /// Makes the last step that was undone again.
    #[wasm_bindgen(js_name = playRedo)]
    pub fn play_redo(&mut self) -> Result<Option<String>, String> {
        self.change(Session::redo)
    }

    /// Has `playChanges` offer the present values of entities.
    #[wasm_bindgen(js_name = playHold)]
    pub fn play_hold(&mut self, labels: Vec<String>) -> Result<(), String> {
        self.change(|session, engine| session.hold_values(engine, &labels))
    }

    /// Takes the stack trace of a script that is about to print.
    #[wasm_bindgen(js_name = playPrinting)]
    pub fn play_printing(&mut self, stack: &str) -> Result<(), String> {
        self.desk.play.session()?.note_print(&self.engine, stack);
        Ok(())
    }

    /// A list of `Said`, as JSON.
    #[wasm_bindgen(js_name = playOutput)]
    pub fn play_output(&mut self) -> Result<String, String> {
        Ok(json!(self.desk.play.session()?.take_output(&mut self.engine)).to_string())
    }

    /// A `Status`, as JSON.
    #[wasm_bindgen(js_name = playStatus)]
    pub fn play_status(&mut self) -> Result<String, String> {
        Ok(json!(self.desk.play.session()?.status(&self.engine)).to_string())
    }

    /// A `Profile`, as JSON, if a game is in play.
    #[wasm_bindgen(js_name = playProfile)]
    pub fn play_profile(&mut self) -> Option<String> {
        Some(json!(self.desk.play.session.as_mut()?.take_profile()).to_string())
    }

    /// Ends the run. Call it before the stage takes its game away.
    #[wasm_bindgen(js_name = playFinish)]
    pub fn play_finish(&mut self) {
        let play = &mut self.desk.play;
        play.leftovers = play.session.take().map(|session| session.finish(&self.engine));
    }

    /// A list of `Change`, as JSON, for the level that the stage shows now.
    #[wasm_bindgen(js_name = playChanges)]
    pub fn play_changes(&self) -> Option<String> {
        Some(json!(self.desk.play.leftovers.as_ref()?.changes(self.engine.world())).to_string())
    }

    /// How many entities the world has.
    #[wasm_bindgen(js_name = countEntities)]
    pub fn count_entities(&self) -> usize {
        self.engine.world().entities().count()
    }
}

impl Engine {
    fn change<T>(
        &mut self,
        work: impl FnOnce(&mut Session, &mut trefoil_engine::Engine) -> T,
    ) -> Result<T, String> {
        let outcome = work(self.desk.play.session()?, &mut self.engine);
        self.framer.observe(self.engine.world_mut());
        Ok(outcome)
    }
}
