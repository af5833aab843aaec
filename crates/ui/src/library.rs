//! A game's screens, string tables and theme, laid over the ready-made ones.

use std::rc::Rc;

use serde_json::Value;
use trefoil_core::DefinitionKind;

use crate::element::{Element, members, text};
use crate::language::Table;

macro_rules! ready {
    ($($name:literal),*) => {
        [$((concat!("ui/", $name, ".json"), include_str!(concat!("../ready/", $name, ".json")))),*]
    };
}

/// HUDs are stacked in this order, under a game's own.
const READY: [(&str, &str); 13] = ready![
    "touch.screen",
    "line.screen",
    "notices.screen",
    "nameplate.screen",
    "pause.screen",
    "settings.screen",
    "controls.screen",
    "credits.screen",
    "en.strings",
    "de.strings",
    "es.strings",
    "fr.strings",
    "theme"
];

/// The definitions that every game has, by the paths at which a project replaces them.
pub fn ready_made() -> impl Iterator<Item = (&'static str, Value)> {
    READY.into_iter().map(|(path, json)| (path, serde_json::from_str(json).unwrap_or_default()))
}

/// When a screen is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Hud,
    Overlay,
    Menu,
    Nameplate,
}

pub(crate) struct Screen {
    pub name: String,
    pub mode: Mode,
    pub root: Rc<Element>,
}

impl Screen {
    pub fn pauses(&self) -> bool {
        self.mode == Mode::Menu && self.root.rest["pauses"] != false
    }
}

#[derive(Default)]
pub(crate) struct Library {
    pub screens: Vec<Screen>,
    /// The project's, with the one that the others fall back to first.
    pub tables: Vec<Table>,
    pub ready_tables: Vec<Table>,
    /// The element that holds all screens. It has the theme.
    pub root: Rc<Element>,
    /// The element that holds all nameplates.
    pub plates: Rc<Element>,
    pub has_saves: bool,
}

impl Library {
    pub fn new(files: &mut dyn Iterator<Item = (&str, &Value)>) -> Self {
        let (mut library, mut root) = (Self::default(), Element::of_type("root"));
        ready_made().for_each(|(path, body)| library.add(path, &body, &mut root));
        library.ready_tables = std::mem::take(&mut library.tables);
        library.ready_tables.iter_mut().for_each(|table| table.is_ready_made = true);
        files.for_each(|(path, body)| library.add(path, body, &mut root));
        let tables = &mut library.tables;
        let first = tables.iter().position(|table| table.is_first);
        if let Some(first) = first.or_else(|| tables.iter().position(|it| it.language == "en")) {
            let table = tables.remove(first);
            tables.insert(0, table);
        }
        Self { root: Rc::new(root), plates: Rc::new(Element::of_type("plates")), ..library }
    }

    pub fn screen(&self, name: &str) -> Option<&Screen> {
        self.screens.iter().find(|screen| screen.name == name)
    }

    /// The names of the screens that can be opened.
    pub fn openable(&self) -> impl Iterator<Item = &str> {
        self.screens.iter().filter(|it| it.mode != Mode::Nameplate).map(|it| it.name.as_str())
    }

    fn add(&mut self, path: &str, body: &Value, root: &mut Element) {
        match DefinitionKind::of_path(path) {
            Some(DefinitionKind::Screen) => {
                let screen = read_screen(screen_name(path), body);
                match self.screens.iter_mut().find(|it| it.name == screen.name) {
                    Some(ready) => *ready = screen,
                    None => self.screens.push(screen),
                }
            }
            Some(DefinitionKind::Strings) => self.add_table(Table::read(path, body)),
            Some(DefinitionKind::Theme) => {
                members(body).for_each(|(key, it)| root.rest["theme"][key] = it.clone());
            }
            Some(DefinitionKind::Saves) => self.has_saves = true,
            _ => {}
        }
    }

    /// A language may have a table in each of several folders.
    fn add_table(&mut self, table: Table) {
        match self.tables.iter_mut().find(|it| it.language == table.language) {
            Some(earlier) => earlier.merge(table),
            None => self.tables.push(table),
        }
    }
}

/// `ui/shop/arms.screen.json` is `shop/arms`.
pub(crate) fn screen_name(path: &str) -> &str {
    path.strip_prefix("ui/").and_then(|it| it.strip_suffix(".screen.json")).unwrap_or(path)
}

fn read_screen(name: &str, body: &Value) -> Screen {
    let mode = match text(&body["mode"]) {
        "overlay" => Mode::Overlay,
        "menu" => Mode::Menu,
        "nameplate" => Mode::Nameplate,
        _ => Mode::Hud,
    };
    let mut root = Element::read(body, "", 0);
    root.rest["type"] = if mode == Mode::Nameplate { "plate" } else { "screen" }.into();
    root.rest["name"] = name.into();
    Screen { name: name.to_owned(), mode, root: Rc::new(root) }
}
