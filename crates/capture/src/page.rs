//! One tab with the game loaded. The other end is `web/runtime/src/capture/index.ts`.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};
use trefoil_core::{Diagnostic, Record};

use crate::Shot;
use crate::blank::Evidence;
use crate::browser::{Browser, failed};
use crate::camera::Vantage;
use crate::cost::Measured;

/// Runs in every document of the tab, before any code of its own.
const FENCE: &str = include_str!("fence.js");

/// `Taken` in web/runtime/src/capture/index.ts.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Taken {
    pub hash: String,
    pub tick: u32,
    pub backend: String,
    pub adapter: String,
    pub evidence: Evidence,
    pub problems: Vec<Diagnostic>,
    pub is_spent: bool,
    pub legend: Option<String>,
    pub measured: Option<Measured>,
}

pub struct Page {
    target: Value,
    session: String,
}

impl Page {
    /// Opens `url` in a new tab. The game goes on loading after this returns.
    pub fn open(browser: &mut Browser, url: &str) -> Result<Self, Diagnostic> {
        let blank = json!({ "url": "about:blank" });
        let target = browser.call(None, "Target.createTarget", blank)?["targetId"].take();
        let attach = json!({ "targetId": target, "flatten": true });
        let attached = browser.call(None, "Target.attachToTarget", attach)?;
        let session = attached["sessionId"].as_str().unwrap_or_default().to_owned();
        let mut call = |method, params| browser.call(Some(&session), method, params);
        call("Inspector.enable", json!({}))?;
        call("Page.enable", json!({}))?;
        call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": FENCE }))?;
        if let Some(error) = call("Page.navigate", json!({ "url": url }))?["errorText"].as_str() {
            return Err(failed(&format!("it could not open the game's page ({error})")));
        }
        call("Runtime.evaluate", json!({ "expression": "trefoilLoaded", "awaitPromise": true }))?;
        // Going back is the one navigation that the fence cannot refuse.
        call("Page.resetNavigationHistory", json!({}))?;
        Ok(Self { target, session })
    }

    pub fn close(self, browser: &mut Browser) -> Result<(), Diagnostic> {
        browser.call(None, "Target.closeTarget", json!({ "targetId": self.target })).map(drop)
    }

    /// Draws a snapshot, and leaves it on the screen.
    pub fn draw(
        &self,
        browser: &mut Browser,
        snapshot: &[u8],
        vantage: Option<&Vantage>,
        shot: &Shot,
    ) -> Result<Taken, Diagnostic> {
        let Shot { width, height, hud, measure, view, .. } = shot;
        let size =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        browser.call(Some(&self.session), "Emulation.setDeviceMetricsOverride", size)?;

        let camera = vantage.map(|it| json!({ "shot": it.shot.words(), "depth": it.depth }));
        let order = json!({
            "snapshot": STANDARD.encode(snapshot), "camera": camera,
            "width": width, "height": height, "hud": hud, "measure": measure, "view": view,
        });
        let expression = format!("trefoilCapture({order})");
        let run = json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        let mut reply = browser.call(Some(&self.session), "Runtime.evaluate", run)?;
        if let Some(thrown) = reply["exceptionDetails"]["exception"]["description"].as_str() {
            let first = thrown.lines().next().unwrap_or_default();
            return Err(failed(&format!("the game's page did not start ({first})")));
        }
        serde_json::from_value(reply["result"]["value"].take())
            .map_err(|error| failed(&format!("the page's answer cannot be read ({error})")))?
    }

    /// What is on the screen, as a PNG.
    pub fn screenshot(&self, browser: &mut Browser) -> Result<Vec<u8>, Diagnostic> {
        let format = json!({ "format": "png" });
        let reply = browser.call(Some(&self.session), "Page.captureScreenshot", format)?;
        let png = reply["data"].as_str().and_then(|data| STANDARD.decode(data).ok());
        png.ok_or_else(|| failed("it gave no picture"))
    }
}
