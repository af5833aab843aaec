//! What one player sees of the screens, and the way from that player's hands to the log. It is
//! outside the world and the hash, and changes the world only by the [`Action`]s that it gives.

mod compose;
mod gate;
mod nameplates;
mod page;
mod preview;
mod settings;
mod tree;

use std::rc::Rc;

use serde_json::Value;
use trefoil_core::{Credit, Diagnostic, Digest, Preferences, World};

use crate::action::{fit, locate};
use crate::binding::{Readings, Scope};
use crate::element::{Element, Role, text};
use crate::language::Speech;
use crate::library::Library;
use crate::{Action, Hold, ShowToast, hold, stack};
pub(crate) use compose::{Composer, MAX_ELEMENTS, Reader};
use gate::Gate;
pub use nameplates::{Picture, check_nameplates};
pub(crate) use page::Page;
pub use preview::Preview;
use settings::{Settings, VOLUMES};
pub(crate) use tree::Node;

/// The screens of one page.
#[derive(Default)]
pub struct View {
    page: Page,
    /// The page as bindings read it, with the library and the language that it was put in words for.
    facts: Option<(Value, Rc<Library>, String)>,
    gate: Gate,
    shown: Option<Node>,
    /// The [`circumstances`] in which that was composed, and the values that its bindings read.
    basis: Option<(u64, Readings)>,
    has_new_settings: bool,
    /// What the player has done, for the host to enter in the log.
    pub actions: Vec<Action>,
    /// What is wrong with a nameplate, for the host to report.
    pub problem: Option<Diagnostic>,
}

impl View {
    /// Meets a player. `told` is an object of what the browser knows: whether the game was
    /// `launched`, the `device` in use, and its wishes for `reducedMotion` and `languages`.
    /// `settings` is what an earlier update gave to keep, and may be damaged.
    pub fn new(world: &World, name: &str, credits: &[Credit], told: Value, settings: &str) -> Self {
        let (name, credits, settings) =
            (name.to_owned(), credits.to_vec(), Settings::read(settings));
        let told = if told.is_object() { told } else { Value::Null };
        let page = Page { told, name, credits, settings, ..Page::default() };
        let mut view = Self { page, ..Self::default() };
        view.prefer(world);
        view.actions.extend((view.page.told["launched"] == true).then_some(Action::Launch));
        view
    }

    /// Notes something that the browser knows: one of the above, whether the mouse is `locked`, or
    /// the `captions` of the sounds that are heard.
    pub fn tell(&mut self, name: &str, value: Value) {
        if self.page.told[name] != value {
            (self.page.told[name], self.facts) = (value, None);
        }
    }

    /// Shows a message of the page's own: a key, or plain text.
    pub fn toast(&mut self, text: &str) {
        self.page.toast(text, "plain", 6.0);
        self.facts = None;
    }

    /// Takes in the messages of the tick that has just ended.
    pub fn hear(&mut self, world: &World) {
        let mut toast = |text: &str, tone, seconds| {
            self.page.toast(text, tone, seconds);
            self.facts = None;
        };
        world.events::<ShowToast>().for_each(|it| toast(world.arena.text(it.text), "plain", 4.0));
        let heard = |name| {
            let id = world.registry().id(name).into_iter();
            id.flat_map(|id| world.event_rows(id).map(move |row| world.decode(id, row)))
        };
        heard("GameSaved").for_each(|_| toast("save.done", "quiet", 2.0));
        for failure in heard("SaveFailed") {
            toast(&format!("save.{}", failure.get("reason").map_or("", text)), "warning", 8.0);
        }
    }

    /// Uses the control at `path`: presses it, or gives it `value`. One that is no longer there is
    /// left alone. Gives what it asks of the page, such as `reportBug`.
    pub fn operate(&mut self, world: &World, screen: &str, path: &[u32], value: &Value) -> String {
        let library = stack::library(world);
        let speech = speech(world, &library);
        let page = self.compose_page(world);
        let found = locate(&library, Scope::new(world, Some(&page), &speech), screen, path);
        let Some((control, scope)) = found else { return String::new() };
        let (screen, path) = (screen.to_owned(), path.to_vec());
        if control.role == Role::Button {
            self.run(control, &scope);
            let deeds = ["send", "open", "close", "level", "restart"];
            let has_deed = deeds.into_iter().any(|deed| !control.rest[deed].is_null());
            self.actions.extend(has_deed.then_some(Action::Press(screen, path)));
        } else if let Some(name) = control.value.strip_prefix("settings.") {
            self.page.settings.choose(name, value);
            (self.has_new_settings, self.facts) = (true, None);
            self.prefer(world);
        } else if let Some(value) = fit(control, &scope, value) {
            self.actions.push(Action::Set(screen, path, value));
        }
        control.word("run").to_owned()
    }

    /// Lets `seconds` of real time pass, and gives what the page must do, or `null` if nothing: the
    /// `patch` to its elements, the `moves` of the focus, and new `settings` to keep.
    pub fn update(&mut self, world: &World, seconds: f32, picture: &Picture) -> Value {
        self.tell("portrait", (picture.size.x < picture.size.y).into());
        self.gate.pass_time(seconds);
        let toasts = self.page.toasts.len();
        self.page.toasts.iter_mut().for_each(|toast| toast.seconds_left -= seconds);
        self.page.toasts.retain(|toast| toast.seconds_left > 0.0);
        let is_given_up = self.page.rebinding.take_if(|_| hold(world) == Hold::Free).is_some();
        if self.page.toasts.len() != toasts || is_given_up {
            self.facts = None;
        }

        let (mut update, patch) = (Value::Null, self.refresh(world, picture));
        if !patch.is_null() {
            update["patch"] = patch;
        }
        if !self.gate.moves.is_empty() {
            update["moves"] = self.gate.moves.drain(..).collect();
        }
        if std::mem::take(&mut self.has_new_settings) {
            update["settings"] = self.page.settings.to_json().into();
        }
        update
    }

    /// Whether a HUD or an overlay had something to click at the last update, even under a menu. The
    /// pause button does not count, since Escape does the same.
    pub fn needs_pointer(&self) -> bool {
        let counts = |it: &Element| it.word("mode") != "menu" && it.word("name") != "touch";
        let mut screens = self.shown.iter().flat_map(|root| &root.children);
        screens.any(|screen| counts(&screen.element) && screen.has_control())
    }

    /// Composes the screens again if anything that they are made from differs, and gives the patch.
    fn refresh(&mut self, world: &World, picture: &Picture) -> Value {
        let now = circumstances(world, picture);
        // Other definitions have another library, and so has a world that was restored.
        if self.facts.as_ref().is_some_and(|it| Rc::ptr_eq(&it.1, &stack::library(world)))
            && self.basis.as_ref().is_some_and(|(then, read)| *then == now && read.stand(world))
        {
            return Value::Null;
        }
        let readings = Readings::default();
        let tree = self.compose(world, Some((picture, &readings)));
        let patch = tree.patch(self.shown.as_ref());
        (self.shown, self.basis) = (Some(tree), Some((now, readings)));
        patch
    }

    /// For a player, it takes the picture and notes what it reads. A test has neither.
    pub(crate) fn compose(&mut self, world: &World, player: Option<(&Picture, &Readings)>) -> Node {
        let (picture, readings) = player.unzip();
        let library = stack::library(world);
        let speech = speech(world, &library);
        let mut problem = None;
        let page = self.facts(world, &library, &speech);
        let scope = Scope { readings, ..Scope::new(world, Some(page), &speech) };
        let mut root = Composer::root(&library, &scope);
        let menu = stack::top_menu(world, &library);
        root.say("menu", menu.map_or("", |menu| &menu.name));
        root.say("held", hold(world) >= Hold::AfterTick);
        for name in ["device", "portrait", "rebinding"] {
            root.say(name, page[name].clone());
        }
        for name in VOLUMES.into_iter().chain(["reducedMotion", "subtitles"]) {
            root.say(name, page["settings"][name].clone());
        }
        if let Some(picture) = picture.filter(|_| menu.is_none()) {
            root.children.extend(nameplates::compose(&library, &scope, picture, &mut problem));
        }
        for (screen, is_covered) in stack::layers(world, &library) {
            let reader = if picture.is_some() { Reader::Player } else { Reader::Test };
            if let Some(mut node) = Composer::new(reader).screen(&library, screen, &scope) {
                node.say("covered", is_covered);
                root.children.push(node);
            }
        }
        self.problem = problem;
        root
    }

    pub(crate) fn compose_page(&mut self, world: &World) -> Value {
        let library = stack::library(world);
        self.facts(world, &library, &speech(world, &library)).clone()
    }

    fn facts(&mut self, world: &World, library: &Rc<Library>, speech: &Speech) -> &Value {
        self.facts
            .take_if(|(_, it, language)| !Rc::ptr_eq(it, library) || language != speech.language);
        let facts = self.facts.get_or_insert_with(|| {
            self.basis = None;
            let mut facts = self.page.to_json(library, world.input.map(), speech);
            facts["settings"]["language"] = speech.language.into();
            (facts, Rc::clone(library), speech.language.to_owned())
        });
        &facts.0
    }

    fn run(&mut self, button: &Element, scope: &Scope) {
        match button.word("run") {
            "rebind" => {
                let control = scope.eval("item.control").unwrap_or_default();
                self.page.rebinding = control.text().map(str::to_owned);
            }
            "resetControls" => {
                self.page.settings.reset_controls();
                self.has_new_settings = true;
            }
            _ => return,
        }
        self.facts = None;
    }

    /// Tells the simulation of the settings that it has, if they differ.
    fn prefer(&mut self, world: &World) {
        let library = stack::library(world);
        let settings = self.page.settings.in_force(&self.page.told, &library);
        let (is_reduced, chosen) = (settings["reducedMotion"] == true, text(&settings["language"]));
        let language = if chosen == Speech::new(&library, "").language { "" } else { chosen };
        let known = world.resource::<Preferences>();
        if (known.reduced_motion.get(), world.arena.text(known.language)) != (is_reduced, language)
        {
            self.actions.push(Action::Prefer(is_reduced, language.to_owned()));
        }
    }
}

/// A hash of all that screens show of a world and its picture, but for the values of fields.
fn circumstances(world: &World, picture: &Picture) -> u64 {
    let language = world.arena.text(world.resource::<Preferences>().language);
    let mut digest = Digest::seeded(stack::digest(world));
    digest.add(world.layout_epoch()).text(language).add(nameplates::digest(world, picture)).finish()
}

/// Screens speak the simulation's language, so a replay and a capture show what the player read.
pub(crate) fn speech<'a>(world: &World, library: &'a Library) -> Speech<'a> {
    Speech::new(library, world.arena.text(world.resource::<Preferences>().language))
}
