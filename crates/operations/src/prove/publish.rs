//! Publishing, as an operation. It always writes under `.trefoil/`, and elsewhere only for a person.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use trefoil_core::Diagnostic;
use trefoil_publish::{Archive, Destination, Engine, Form, OWN_FOLDER, OWN_ZIP, Request, Site};
use trefoil_workspace::{Folder, Refusal};

use crate::Session;
use crate::operation::InSession;
use crate::reply::{Answer, Reply};

/// Makes the game into a static site in .trefoil/publish, and reports its sizes. Fails on errors
/// and on assets that are not redistributable.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Publish {
    /// Default: site. pwa also plays offline. data is for @trefoil/runtime.
    form: Option<Shape>,
    /// Default: small, unless a level is heavy.
    engine: Option<Build>,
    /// Also write .trefoil/publish.zip, for itch.io.
    #[serde(default)]
    zip: bool,
    /// A further folder. Not for agents.
    out: Option<String>,
    #[serde(default)]
    dry_run: bool,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Shape {
    Site,
    Pwa,
    Data,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Build {
    Small,
    Fast,
}

impl InSession for Publish {
    fn run(self, session: &mut Session) -> Answer {
        let is_agent = session.caller.trust.is_some();
        if is_agent && self.out.is_some() {
            let cause = format!("An agent publishes only to .trefoil/{OWN_FOLDER}.");
            let remedy = "Leave out \"out\". A person can run `trefoil publish --out`.";
            return Err(Refusal::new(trefoil_publish::code::NOT_FOR_AGENTS, cause, remedy));
        }
        let project = Folder::project(session.root())?;
        let root = project.root();
        let out =
            self.out.as_ref().map(|it| Destination::claim(root, &root.join(it))).transpose()?;
        let form = match self.form.unwrap_or(Shape::Site) {
            Shape::Site => Form::Site,
            Shape::Pwa => Form::Pwa,
            Shape::Data => Form::Data,
        };
        let engine = self.engine.map(|build| match build {
            Build::Small => Engine::Small,
            Build::Fast => Engine::Fast,
        });
        let (sdk, bundle) = (&*session.sdk, session.bundle);
        let prepared = Request { root, sdk, bundle, form, engine, progress: &|_| {} }.prepare();

        let mut reply = Reply::new().field("ok", prepared.site.is_some());
        let mut diagnostics = prepared.diagnostics;
        if let Some(site) = &prepared.site {
            reply = reply.field("build", site.engine).all(site.sizes());
            if !self.dry_run {
                reply = self.write(site, root, out, reply, &mut diagnostics)?;
            }
        }
        if !is_agent {
            reply = reply.field("assets", prepared.origins);
        }
        Ok(reply.diagnostics(&diagnostics))
    }
}

impl Publish {
    fn write(
        &self,
        site: &Site,
        root: &Path,
        out: Option<Destination>,
        reply: Reply,
        warnings: &mut Vec<Diagnostic>,
    ) -> Answer {
        for destination in [Destination::own(root)?].into_iter().chain(out) {
            destination.write(site)?;
        }
        let reply = reply.field("folder", format!(".trefoil/{OWN_FOLDER}")).some("out", &self.out);
        if !self.zip {
            return Ok(reply);
        }
        let bytes = Archive::own(root)?.write(site, root, warnings)?;
        Ok(reply.field("zip", format!(".trefoil/{OWN_ZIP}")).field("zipBytes", bytes))
    }
}
