//! A picture of a run.

use schemars::JsonSchema;
use serde::Deserialize;
use trefoil_capture::{Capture, DEBUG_VIEWS, Shot, Studio};
use trefoil_workspace::Refusal;

use super::run::{Origin, Run};
use crate::Session;
use crate::operation::InSession;
use crate::reply::{Answer, Reply};

/// A real picture of a run as it stands, from the game's camera or from one that frames an entity.
/// With no run, of the start level. A blank picture is an error.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct CaptureFrame {
    run: Option<String>,
    /// The id or name of an entity to frame.
    entity: Option<String>,
    /// Where to look: 0 is along -Z, 90 along -X. An angle with no entity frames the whole level.
    yaw_degrees: Option<f32>,
    /// -90 looks straight down.
    pitch_degrees: Option<f32>,
    /// Default 960.
    #[schemars(range(min = 64, max = 1920))]
    width: Option<u32>,
    /// Default 540.
    #[schemars(range(min = 64, max = 1920))]
    height: Option<u32>,
    /// A debug view.
    #[schemars(extend("enum" = DEBUG_VIEWS))]
    view: Option<String>,
}

impl InSession for CaptureFrame {
    fn run(self, session: &mut Session) -> Answer {
        let Self { run, entity, yaw_degrees, pitch_degrees, width, height, view } = self;
        let usual = Shot::default();
        let (width, height) = (width.unwrap_or(usual.width), height.unwrap_or(usual.height));
        let shot = Shot { width, height, frame: entity, yaw_degrees, pitch_degrees, view, ..usual };
        let mut fresh = (run.is_none() && session.runs.is_empty())
            .then(|| Run::start(session.root(), &session.sdk, None, Origin::Seed(0)))
            .transpose()?;
        let Session { runs, studio, .. } = session;
        let (name, run) =
            fresh.as_mut().map_or_else(|| runs.get(run.as_deref()), |run| Ok(("", run)))?;
        // Scripts that do not compile are no reason to hide what has happened so far.
        let unbuilt = run.catch_up().map_or_else(|refusal| refusal.0, |()| Vec::new());
        let Capture { png, backend, is_software, problems, legend, .. } =
            capture(studio, run, &shot)?;
        let reply =
            Reply::new().some("run", name).field("tick", run.now()).some("stale", run.staleness);
        let reply =
            reply.field("backend", backend).field("software", is_software).some("legend", legend);
        Ok(Reply { png: Some(png), ..reply.diagnostics(unbuilt.iter().chain(&problems)) })
    }
}

pub fn capture(studio: &mut Studio, run: &mut Run, shot: &Shot) -> Result<Capture, Refusal> {
    Ok(studio.capture(&run.build, run.runner.engine_mut(), shot)?)
}
