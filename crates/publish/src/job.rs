//! The steps from a sound game to a site, in order.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use trefoil_core::Diagnostic;
use trefoil_engine::Game;
use trefoil_workspace::{Build, Folder, Origins};

use crate::assets::{Shipped, Stock};
use crate::icon::Icons;
use crate::manifest::{Level, MANIFEST, Manifest, Player};
use crate::memo::Memo;
use crate::notices::{NOTICES, Notices};
use crate::pack::{Pack, require};
use crate::views::Views;
use crate::{Form, Part, Request, Site, code, page, player, pwa, scripts};

/// A site in the making.
pub struct Job<'a> {
    pub request: &'a Request<'a>,
    pub folder: &'a Folder,
    pub origins: &'a Origins,
    pub memo: Memo<'a>,
    pub site: Site,
    pub manifest: Manifest,
    pub notices: Notices,
    pub warnings: &'a mut Vec<Diagnostic>,
}

impl Job<'_> {
    pub fn run(
        &mut self,
        game: Game,
        build: &Build,
        icon: Option<&[u8]>,
    ) -> Result<(), Diagnostic> {
        let Request { bundle, form, progress, .. } = *self.request;
        progress("Minifying the views");
        let views = self.views(build)?;

        progress("Packing the models and textures");
        let stock = Stock {
            game: &game,
            cooked: &build.files,
            origins: self.origins,
            bundle,
            views_load_models: views.as_ref().is_some_and(Views::load_models),
            views_transcode: views.as_ref().is_some_and(Views::transcode),
        };
        let shipped = stock.ship(&self.memo, &mut self.site)?;
        self.manifest.assets.clone_from(&shipped.paths);
        let needs = needs(&game, &shipped, views.is_some());

        self.notices.credits(&trefoil_workspace::credits(self.origins));
        let modules = build.views.modules.keys().filter(|_| views.is_some()).map(String::as_str);
        let code = scripts::files(&game.scripts).into_iter().chain(modules);
        self.warnings.extend(self.notices.packages(self.folder, code));
        self.engine_notices(&needs, &shipped, views.as_ref())?;

        progress("Minifying the scripts");
        self.parts(game, &build.late, &shipped)?;
        if form != Form::Data {
            progress("Making the page");
            self.page(&needs, views.as_ref(), icon)?;
        }
        self.site.put(NOTICES, Part::Page, self.notices.0.as_bytes());
        let manifest = self.manifest.write(&self.site);
        self.site.put(MANIFEST, Part::Page, manifest.into_bytes());
        Ok(())
    }

    fn views(&mut self, build: &Build) -> Result<Option<Views>, Diagnostic> {
        let Some(first) = build.views.entries.first() else { return Ok(None) };
        if self.request.form == Form::Data {
            let cause = "View scripts are not a part of the game's data, and are left out.";
            let remedy = "Do what they do in the app, which has the scene and hears the game.";
            let warning = Diagnostic::warning(code::VIEWS_LEFT_OUT, cause, remedy);
            self.warnings.push(warning.in_file(first));
            return Ok(None);
        }
        let addons = require(self.request.bundle, "addons.pack")?;
        let mut views = Views::new(&build.views, &addons, &self.memo)?;
        self.warnings.append(&mut views.warnings);
        Ok(Some(views))
    }

    /// Splits the game by level, and a level that streams into pieces.
    fn parts(
        &mut self,
        game: Game,
        late: &BTreeSet<String>,
        shipped: &Shipped,
    ) -> Result<(), Diagnostic> {
        let write = |part: &Game| serde_json::to_vec(part).expect("a game is plain data");
        let (mut first, levels) = game.split(late);
        let mut pieces = first.take_pieces()?;
        scripts::minify(&mut first.scripts, &self.memo)?;
        self.manifest.game = self.site.put_hashed("data/game-#.json", Part::Game, write(&first));
        for path in shipped.needs(&first).iter().chain([&self.manifest.game]) {
            self.site.need_first(path);
        }
        for (path, mut part) in levels {
            pieces.extend(part.take_pieces()?);
            let file = self.site.put_hashed("data/level-#.json", Part::Levels, write(&part));
            self.manifest.levels.insert(path, Level { file, needs: shipped.needs(&part) });
        }
        for (name, json) in pieces {
            let file = self.site.put_hashed("data/piece-#.json", Part::Levels, json);
            self.manifest.levels.insert(name, Level { file, needs: BTreeSet::new() });
        }
        Ok(())
    }

    fn page(
        &mut self,
        needs: &BTreeSet<String>,
        views: Option<&Views>,
        icon: Option<&[u8]>,
    ) -> Result<(), Diagnostic> {
        let Self { request, site, manifest, memo, warnings, .. } = self;
        let (pack, offline) = (require(request.bundle, "player.pack")?, request.form == Form::Pwa);
        let pack = Pack::new(&pack);
        let is_quick = pack.get("profile")? != "release";
        let wasm = site.engine.ship(request.bundle, is_quick, site, warnings)?;

        let mut imports = BTreeMap::new();
        let entry = player::ship(&pack, needs, site, &mut imports)?;
        let views = views.map(|views| views.ship(site, &mut imports));
        manifest.player = Some(Player { entry, wasm, views, worker: pwa::WORKER, offline });
        let icons = Icons::ship(icon, &manifest.name, offline, memo, site)?;
        let version = page::ship(&pack, manifest, &imports, &icons, site)?;
        if offline {
            pwa::ship(&pack, &manifest.name, &version, &icons, site)?;
        }
        Ok(())
    }

    /// Adds the notices of what ships from the bundle. See xtask/driver/src/notices.rs.
    fn engine_notices(
        &mut self,
        needs: &BTreeSet<String>,
        shipped: &Shipped,
        views: Option<&Views>,
    ) -> Result<(), Diagnostic> {
        let (bundle, has_player) = (self.request.bundle, self.request.form != Form::Data);
        let is_library = |path: &&String| path.starts_with("libs/");
        let libraries =
            Vec::from_iter(views.iter().flat_map(|it| it.addons.keys()).filter(is_library));
        let has = |need: &str, addon: &str| {
            has_player && (needs.contains(need) || libraries.iter().any(|it| it.contains(addon)))
        };
        let groups = [
            ("player/", has_player),
            ("meshopt/", has("meshopt", "meshopt")),
            ("ktx2/", has("ktx2", "ktx-parse")),
            ("basis/", shipped.has_transcoder()),
        ];
        let pack = require(bundle, "notices.pack")?;
        let pack = Pack::new(&pack);
        for (group, _) in groups.into_iter().filter(|group| group.1) {
            pack.under(group).for_each(|(_, notice)| self.notices.titled(notice));
        }
        if !libraries.is_empty() {
            let addons = require(bundle, "addons.pack")?;
            let addons = Pack::new(&addons);
            // The bundle has the licence that this one's file lacks.
            for path in libraries.into_iter().filter(|path| !path.contains("ktx-parse")) {
                self.warnings.extend(self.notices.library(path, addons.get(path)?));
            }
        }
        Ok(())
    }
}

/// The optional chunks of the player that a game can come to load.
fn needs(game: &Game, shipped: &Shipped, has_views: bool) -> BTreeSet<String> {
    let is_panorama =
        |path: &String| [".hdr", ".exr"].iter().any(|end| path.to_ascii_lowercase().ends_with(end));
    let own = [
        ("panorama", game.files.keys().any(is_panorama)),
        ("views", has_views),
        ("models", !game.models.is_empty()),
        ("meshopt", shipped.has_meshopt),
        ("ktx2", shipped.has_ktx2),
    ];
    let own = own.into_iter().filter(|need| need.1).map(|need| need.0.to_owned());
    let modules = game.modules().into_iter().map(|module| json!(module));
    own.chain(modules.filter_map(|name| name.as_str().map(str::to_owned))).collect()
}
