//! Keeps a server, a browser and a page between captures, and replaces whichever has gone stale.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use trefoil_core::{CameraShot, Diagnostic};
use trefoil_engine::{Engine, Game};
use trefoil_server::{Bundle, Publisher, Reach, Server};
use trefoil_workspace::Build;

use crate::browser::{self, Browser, FAILED, Graphics, Patience, failed};
use crate::camera::{self, Vantage};
use crate::page::Page;
use crate::{Capture, FrameCost, Shot, blank};

/// Enough to compile a large game's shaders in software, on a busy machine.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(120);
/// The page's codes for a browser that cannot draw, and for a device that was lost.
const DEVICE_FAULTS: [&str; 2] = ["T0801", "T0805"];
/// A page keeps every edition of the view scripts that it has run, so it is not kept for ever.
const CAPTURES_A_PAGE: u32 = 200;

/// Takes pictures. The browser starts with the first, and ends when this is dropped.
pub struct Studio {
    bundle: Bundle,
    time_limit: Duration,
    stop: Arc<AtomicBool>,
    /// What drew the last good picture.
    graphics: Option<Graphics>,
    set: Option<Set>,
}

/// What is running. The browser is declared first, so that it ends before its server.
struct Set {
    browser: Browser,
    server: Server,
    publisher: Publisher,
    loaded: Option<Loaded>,
}

struct Loaded {
    page: Page,
    game: Game,
    captures_left: u32,
}

/// All that one picture is made from.
struct Order<'a> {
    build: &'a Build,
    engine: &'a Engine,
    hash: u64,
    snapshot: Vec<u8>,
    vantage: Option<Vantage>,
    shot: &'a Shot,
}

impl Studio {
    /// Starts nothing.
    pub fn new(bundle: Bundle) -> Self {
        Self {
            bundle,
            time_limit: USUAL_TIME_LIMIT,
            stop: Arc::default(),
            graphics: None,
            set: None,
        }
    }

    /// Sets how long the browser may take over one picture, its own start included.
    pub fn set_time_limit(&mut self, limit: Duration) {
        self.time_limit = limit;
    }

    /// Once `stop` is true, a capture ends with T1311 and is not tried again. If the browser was at
    /// work, it ends too. The flag holds for every capture until another is given.
    pub fn set_stop(&mut self, stop: Arc<AtomicBool>) {
        self.stop = stop;
    }

    /// The id of the browser's process, while one is kept.
    pub fn browser_id(&self) -> Option<u32> {
        self.set.as_ref().map(|set| set.browser.id())
    }

    /// Draws `engine` as it stands between two ticks. `build` gives the cooked files of
    /// `engine.game()`, and the view scripts; its own `game` is not read.
    pub fn capture(
        &mut self,
        build: &Build,
        engine: &mut Engine,
        shot: &Shot,
    ) -> Result<Capture, Diagnostic> {
        shot.check()?;
        let (hash, snapshot) = (engine.hash(), engine.snapshot());
        let vantage = camera::choose(engine, &snapshot, shot)?;
        let order = Order { build, engine, hash, snapshot, vantage, shot };

        let was_warm = self.set.is_some();
        let mut outcome = self.attempt(&order);
        if was_warm && outcome.as_ref().is_err_and(is_breakdown) {
            outcome = self.attempt(&order);
        }
        // An untried driver can fail in ways that look like the game's fault. Software settles it.
        let is_suspect = |fault: &Diagnostic| {
            is_breakdown(fault) || (self.graphics.is_none() && &*fault.code == blank::FLAT)
        };
        if self.graphics() == Graphics::Card && outcome.as_ref().is_err_and(is_suspect) {
            self.set = None;
            let before = self.graphics.replace(Graphics::Software);
            outcome = self.attempt(&order);
            if outcome.is_err() {
                (self.set, self.graphics) = (None, before);
            }
        }
        if outcome.is_ok() {
            self.graphics = Some(self.graphics());
        }
        outcome
    }

    fn graphics(&self) -> Graphics {
        self.graphics.unwrap_or_else(Graphics::of_this_machine)
    }

    fn patience(&self) -> Patience {
        Patience::new(self.time_limit, Arc::clone(&self.stop))
    }

    /// Leaves the browser running only if it is known to be sound.
    fn attempt(&mut self, order: &Order) -> Result<Capture, Diagnostic> {
        let patience = self.patience();
        patience.check()?;
        let mut set = self.set.take().map_or_else(|| self.start(), Ok)?;
        set.browser.allow(patience);
        let outcome = set.take(order);
        let is_lost = |fault: &Diagnostic| is_breakdown(fault) || set.browser.is_stuck();
        self.set = (!outcome.as_ref().is_err_and(is_lost)).then_some(set);
        outcome
    }

    fn start(&self) -> Result<Set, Diagnostic> {
        let program = browser::find()?;
        if (self.bundle)("index.html").is_none() {
            let remedy = "Run `cargo xtask bundle`, and build again or set TREFOIL_BUNDLE.";
            return Err(Diagnostic::error("T0701", "The web bundle has no index.html.", remedy));
        }
        let publisher = Publisher::default();
        let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
            .and_then(|port| Server::start(port, publisher.feed(), self.bundle, Reach::OwnServer))
            .map_err(|error| failed(&format!("no port is free for its page ({error})")))?;
        let browser = Browser::start(&program, self.graphics(), server.address(), self.patience())?;
        Ok(Set { browser, server, publisher, loaded: None })
    }
}

fn is_breakdown(fault: &Diagnostic) -> bool {
    &*fault.code == FAILED || DEVICE_FAULTS.contains(&&*fault.code)
}

impl Set {
    fn take(&mut self, order: &Order) -> Result<Capture, Diagnostic> {
        let Order { engine, vantage, shot, .. } = order;
        let loaded = self.load(order)?;
        let taken = loaded.page.draw(&mut self.browser, &order.snapshot, vantage.as_ref(), shot);
        // A page that could not draw is in no state to try again.
        let mut taken = match taken {
            Ok(taken) => taken,
            Err(fault) => {
                _ = loaded.page.close(&mut self.browser);
                return Err(fault);
            }
        };
        let captures_left = if taken.is_spent { 0 } else { loaded.captures_left - 1 };
        let page = &self.loaded.insert(Loaded { captures_left, ..loaded }).page;

        let world = engine.world();
        let hash = format!("{:016x}", order.hash);
        if (&taken.hash, taken.tick) != (&hash, world.tick()) {
            let (drawn, tick) = (format!("{} at tick {}", taken.hash, taken.tick), world.tick());
            let cause = format!("The page drew the state {drawn}, and not {hash} at tick {tick}.");
            let remedy = "The web bundle may be of another version: check TREFOIL_BUNDLE.";
            return Err(Diagnostic::error("T1306", cause, remedy));
        }
        let camera = vantage.as_ref().map(|it| it.shot).or_else(|| CameraShot::shown(world));
        taken.evidence.judge(world, camera, &taken.problems)?;

        taken.problems.extend(vantage.as_ref().and_then(|it| it.warning.clone()));
        let adapter = taken.adapter.to_lowercase();
        let software = ["swiftshader", "llvmpipe", "basic render", "warp"];
        Ok(Capture {
            png: page.screenshot(&mut self.browser)?,
            is_software: software.iter().any(|name| adapter.contains(name)),
            backend: taken.backend,
            adapter: taken.adapter,
            problems: taken.problems,
            legend: taken.legend,
            cost: taken.measured.and_then(FrameCost::of),
        })
    }

    /// The page of the order's game. Scripts are no reason for a new one: the simulation's come
    /// with each snapshot, and the views are fetched for each picture.
    fn load(&mut self, Order { build, engine, .. }: &Order) -> Result<Loaded, Diagnostic> {
        if let Some(mut loaded) = self.loaded.take() {
            loaded.game.scripts.clone_from(&engine.game().scripts);
            if loaded.game == *engine.game() && loaded.captures_left > 0 {
                self.publisher.replace_views(build.views.clone());
                return Ok(loaded);
            }
            loaded.page.close(&mut self.browser)?;
        }
        self.publisher.publish(Build {
            game: Some(engine.game().clone()),
            files: build.files.clone(),
            views: build.views.clone(),
            ..Build::default()
        });
        let url = format!("http://{}/?capture", self.server.address());
        let page = Page::open(&mut self.browser, &url)?;
        Ok(Loaded { page, game: engine.game().clone(), captures_left: CAPTURES_A_PAGE })
    }
}
