//! The open files and the world that shows one: `web/editor/src/stage`.

use serde_json::{Value, json};
use trefoil_core::{Clock, Controls, Diagnostic, Role};
use trefoil_engine::Game;
use trefoil_replica::Synced;
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::session::{parse, thrown};

#[wasm_bindgen]
impl Engine {
    /// Takes a `Game` with no level.
    #[wasm_bindgen(js_name = stageRestock)]
    pub fn stage_restock(&mut self, game: &str) -> Result<(), String> {
        let game: Game = parse(game)?;
        self.engine.add_assets(&game);
        self.desk.stage.restock(game);
        Ok(())
    }

    /// Takes new `Scripts` for the stock.
    #[wasm_bindgen(js_name = stageScripts)]
    pub fn stage_scripts(&mut self, scripts: &str) -> Result<(), String> {
        self.desk.stage.rescript(parse(scripts)?);
        Ok(())
    }

    /// Takes the `Game` and the problems that came of cooking a list of paths.
    #[wasm_bindgen(js_name = stageSupply)]
    pub fn stage_supply(
        &mut self,
        paths: Vec<String>,
        assets: &str,
        problems: &str,
    ) -> Result<(), String> {
        let assets: Game = parse(assets)?;
        self.engine.add_assets(&assets);
        self.desk.stage.supply(&paths, assets, &parse::<Vec<Diagnostic>>(problems)?);
        Ok(())
    }

    /// The assets that could not be cooked.
    #[wasm_bindgen(js_name = stageFailed)]
    pub fn stage_failed(&self) -> Vec<String> {
        self.desk.stage.failed().cloned().collect()
    }

    /// Lets the world name assets that the presenter has loaded or given up on.
    #[wasm_bindgen(js_name = stageSettleAssets)]
    pub fn stage_settle_assets(&mut self, paths: Vec<String>) {
        self.desk.stage.settle_assets(paths);
    }

    /// The assets that the shown file has come to name, and that are not settled.
    #[wasm_bindgen(js_name = stageWanted)]
    pub fn stage_wanted(&mut self) -> Vec<String> {
        self.desk.stage.take_wanted().into_iter().collect()
    }

    /// Takes a file's whole text, as UTF-8. Gives its problems, as JSON, if it cannot be read.
    #[wasm_bindgen(js_name = stageRead)]
    pub fn stage_read(&mut self, path: &str, text: &[u8]) -> Option<String> {
        self.desk.stage.read(path, text).err().map(listed)
    }

    /// Forgets a file.
    #[wasm_bindgen(js_name = stageClose)]
    pub fn stage_close(&mut self, path: &str) {
        self.desk.stage.close(path);
    }

    /// Chooses the file to show.
    #[wasm_bindgen(js_name = stageShow)]
    pub fn stage_show(&mut self, path: &str) {
        self.desk.stage.show(path);
    }

    /// Takes a `Delta`. False if the file must be read again.
    #[wasm_bindgen(js_name = stageApply)]
    pub fn stage_apply(&mut self, path: &str, delta: &str) -> bool {
        parse(delta).is_ok_and(|delta| self.desk.stage.apply(path, &delta))
    }

    /// Ends each new id with a few characters from a random number.
    #[wasm_bindgen(js_name = stageSign)]
    pub fn stage_sign(&mut self, chance: u32) {
        self.desk.stage.sign(chance);
    }

    /// The `Plan` for a `Gesture`, as JSON. With a ticket, it shows until that is settled.
    #[wasm_bindgen(js_name = stagePlan)]
    pub fn stage_plan(&mut self, gesture: &str, ticket: Option<u32>) -> Result<String, String> {
        let plan = self.desk.stage.plan(self.engine.world(), parse(gesture)?).map_err(thrown)?;
        let json = json!(plan).to_string();
        if let Some(ticket) = ticket {
            self.desk.stage.expect(ticket, plan.commands);
        }
        Ok(json)
    }

    /// Forgets an edit that has been answered.
    #[wasm_bindgen(js_name = stageSettle)]
    pub fn stage_settle(&mut self, path: &str, ticket: u32) {
        self.desk.stage.settle(path, ticket);
    }

    /// Shows commands without making them.
    #[wasm_bindgen(js_name = stagePreview)]
    pub fn stage_preview(&mut self, commands: &str) -> Result<(), String> {
        self.desk.stage.preview(parse(commands)?);
        Ok(())
    }

    /// Brings the world up to date, and gives the number of a `Synced`.
    #[wasm_bindgen(js_name = stageSync)]
    pub fn stage_sync(&mut self) -> Result<u32, String> {
        let synced = self.desk.stage.sync(&mut self.engine).map_err(thrown)?;
        match synced {
            Synced::Same => {}
            Synced::Changed | Synced::Reshaped => self.framer.observe(self.engine.world_mut()),
            Synced::Replaced => self.follow_new_world(),
        }
        Ok(synced as u32)
    }

    /// What is wrong with the shown file, as JSON.
    #[wasm_bindgen(js_name = stageProblems)]
    pub fn stage_problems(&self) -> String {
        listed(self.desk.stage.problems())
    }

    /// The components and resources of the stage's world, as JSON.
    #[wasm_bindgen(js_name = stageSchemas)]
    pub fn stage_schemas(&self) -> String {
        let all = self.engine.world().registry().schemas().iter();
        json!(Vec::from_iter(all.filter(|it| it.role != Role::Event && !it.internal))).to_string()
    }

    /// The shown file's own `name` and `note`, as JSON.
    #[wasm_bindgen(js_name = stageHeading)]
    pub fn stage_heading(&self) -> Option<String> {
        let (name, note) = self.desk.stage.shown()?.heading();
        Some(json!({ "name": name, "note": note }).to_string())
    }

    /// An `Inspected`, as JSON.
    #[wasm_bindgen(js_name = stageEntity)]
    pub fn stage_entity(&self, id: &str) -> Option<String> {
        self.desk.stage.inspect(self.engine.world(), id).map(|it| json!(it).to_string())
    }

    /// Those of a JSON list of labels that name entities, as JSON.
    #[wasm_bindgen(js_name = stageExisting)]
    pub fn stage_existing(&self, ids: &str) -> Result<String, String> {
        let mut ids: Vec<String> = parse(ids)?;
        ids.retain(|id| self.desk.stage.has(self.engine.world(), id));
        Ok(Value::from(ids).to_string())
    }

    /// The text for a clipboard, of a JSON list of labels.
    #[wasm_bindgen(js_name = stageCopy)]
    pub fn stage_copy(&self, ids: &str) -> Result<String, String> {
        self.desk.stage.copy(self.engine.world(), &parse::<Vec<String>>(ids)?).map_err(thrown)
    }

    /// Starts a paused game of the shown file. Gives the problems, as JSON, if it cannot.
    #[wasm_bindgen(js_name = stagePlay)]
    pub fn stage_play(&mut self, seed: u64) -> Option<String> {
        let refusal = self.desk.stage.play(&mut self.engine, seed).err().map(listed);
        self.follow_new_world();
        refusal
    }

    /// Ends that game with the next `stageSync`.
    #[wasm_bindgen(js_name = stageStop)]
    pub fn stage_stop(&mut self) {
        self.desk.stage.stop();
    }

    /// Notes that the game in play has moved on.
    #[wasm_bindgen(js_name = stageNotePlay)]
    pub fn stage_note_play(&mut self) {
        self.desk.stage.note_play();
    }
}

impl Engine {
    fn follow_new_world(&mut self) {
        self.framer.start_over(self.engine.world_mut());
        (self.clock, self.controls) = (Clock::default(), Controls::default());
        self.clock.set_paused(true);
    }
}

fn listed(problems: Vec<Diagnostic>) -> String {
    json!(problems).to_string()
}
