//! Builds a game, judges whether it may be published, and has it made into a site.

use std::path::Path;

use trefoil_core::Diagnostic;
use trefoil_document::{MIGRATIONS, Project, Source};
use trefoil_workspace::{Folder, Origins};

use crate::icon::OWN_ICON;
use crate::job::Job;
use crate::manifest::Manifest;
use crate::memo::Memo;
use crate::notices::Notices;
use crate::pack::Bundle;
use crate::{Engine, Site, code, licences};

/// The minifier recurses over syntax trees, as the compiler does. Untouched pages cost nothing.
const STACK_BYTES: usize = 256 << 20;

/// What a game is published as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A page that plays it.
    Site,
    /// The same, which can be installed and starts offline.
    Pwa,
    /// Its data alone, for an app that has the runtime.
    Data,
}

/// A game to publish.
pub struct Request<'a> {
    /// The project's folder.
    pub root: &'a Path,
    /// The text of the bundle's `sdk.js`.
    pub sdk: &'a str,
    /// Gives a file of the web bundle by its name.
    pub bundle: Bundle,
    /// What it is published as.
    pub form: Form,
    /// With none, the levels decide.
    pub engine: Option<Engine>,
    /// Hears what is being done.
    pub progress: &'a (dyn Fn(&'static str) + Sync),
}

/// What came of a request.
#[derive(Default)]
pub struct Prepared {
    /// The site, unless there is an error.
    pub site: Option<Site>,
    /// Whose work the game's assets are, if the game can be built.
    pub origins: Origins,
    /// Every error and warning.
    pub diagnostics: Vec<Diagnostic>,
}

impl Request<'_> {
    /// Makes the site. Nothing is written but caches.
    pub fn prepare(&self) -> Prepared {
        let mut prepared = Prepared::default();
        match self.judge(&mut prepared) {
            Ok(site) => prepared.site = site,
            Err(errors) => prepared.diagnostics.extend(errors),
        }
        prepared
    }

    fn judge(&self, prepared: &mut Prepared) -> Result<Option<Site>, Vec<Diagnostic>> {
        (self.progress)("Building the game");
        let mut build = trefoil_workspace::build(self.root, self.sdk, None);
        prepared.diagnostics.append(&mut build.diagnostics);
        let Some(game) = build.game.take() else { return Ok(None) };
        let folder = Folder::project(self.root).map_err(|error| vec![error])?;
        let settings = folder.read("project.json").map_err(|error| vec![error])?;
        let source = Source::new("project.json", &settings).map_err(|error| vec![error])?;
        let id = Project::read(source, MIGRATIONS)?.id;

        let icon = folder.read(OWN_ICON).ok().filter(|_| self.form != Form::Data);
        let also = Vec::from_iter(icon.iter().map(|_| OWN_ICON));
        prepared.origins = trefoil_workspace::origins(self.root, &game, &also)?;
        prepared.diagnostics.extend(licences::check(self.root, &prepared.origins));
        if prepared.diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(None);
        }

        let key = if id.is_empty() { &game.name } else { &id };
        let engine = self.engine.unwrap_or_else(|| Engine::suiting(&game));
        let mut job = Job {
            request: self,
            manifest: Manifest::new(game.name.clone(), key.clone(), engine),
            notices: Notices::new(&game.name),
            site: Site { engine, has_id: !id.is_empty(), ..Site::default() },
            memo: Memo::new(folder.root()),
            folder: &folder,
            origins: &prepared.origins,
            warnings: &mut prepared.diagnostics,
        };
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
        let pool = pool.map_err(|error| vec![code::fault("The game", &error.to_string())])?;
        pool.install(|| job.run(game, &build, icon.as_deref())).map_err(|error| vec![error])?;
        job.memo.sweep();
        Ok(Some(job.site))
    }
}
