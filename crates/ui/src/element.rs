//! A screen as it is kept to be shown. Only what is worked out here is read from its file; the rest
//! goes to the page as it stands. Any JSON makes a screen, since a page may be handed unchecked files.

use std::rc::Rc;

use serde_json::{Map, Value};

/// How deep elements nest.
pub(crate) const MAX_DEPTH: usize = 24;

/// The keys whose values are templates that give no words, and so are never translated.
pub(crate) const PAINTS: [&str; 3] = ["color", "background", "image"];

/// What an element does, whatever it looks like.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Plain,
    List,
    Button,
    Meter,
    Slider,
    Toggle,
    Choice,
    Input,
}

impl Role {
    pub fn of(kind: &str) -> Self {
        match kind {
            "list" => Self::List,
            "button" => Self::Button,
            "bar" | "icons" => Self::Meter,
            "slider" => Self::Slider,
            "toggle" => Self::Toggle,
            "choice" => Self::Choice,
            "input" => Self::Input,
            _ => Self::Plain,
        }
    }

    /// Whether it writes the field that it is bound to.
    pub fn writes(self) -> bool {
        matches!(self, Self::Slider | Self::Toggle | Self::Choice | Self::Input)
    }

    pub fn is_control(self) -> bool {
        self == Self::Button || self.writes()
    }
}

/// One element. A binding that its file leaves out is empty.
#[derive(Default)]
pub(crate) struct Element {
    pub role: Role,
    pub when: String,
    pub enabled: String,
    pub text: String,
    /// The names that the placeholders of its text can use.
    pub with: Vec<(String, String)>,
    pub value: String,
    pub min: String,
    pub max: String,
    pub of: String,
    /// Those of [`PAINTS`] that have a placeholder.
    pub paints: Vec<(&'static str, String)>,
    /// All else that its file says, and in `at` its place there, as a JSON pointer.
    pub rest: Value,
    /// A list has one, which holds the children of its file and is repeated for each item.
    pub children: Vec<Rc<Element>>,
}

impl Element {
    /// Reads an element and all below it.
    pub fn read(body: &Value, at: &str, depth: usize) -> Self {
        let listed = items(&body["children"]).iter().filter(|_| depth < MAX_DEPTH);
        let child = |(index, it)| Self::read(it, &format!("{at}/children/{index}"), depth + 1);
        let mut element = Self::alone(body);
        element.children = listed.enumerate().map(child).map(Rc::new).collect();
        if element.role == Role::List {
            let children = std::mem::take(&mut element.children);
            element.children.push(Rc::new(Self { children, ..Self::of_type("item") }));
        }
        element.rest["at"] = at.into();
        element
    }

    /// Reads an element without its children.
    pub fn alone(body: &Value) -> Self {
        let own = members(body).filter(|(key, _)| *key != "children");
        let mut rest: Map<_, _> = own.map(|(key, it)| (key.clone(), it.clone())).collect();
        let mut take = |key: &str| rest.shift_remove(key).as_ref().map(source).unwrap_or_default();
        let bound = PAINTS.into_iter().filter(|key| text(&body[key]).contains('{'));
        Self {
            role: Role::of(text(&body["type"])),
            when: take("when"),
            enabled: take("enabled"),
            text: take("text"),
            with: members(&body["with"]).map(|(name, it)| (name.clone(), source(it))).collect(),
            value: take("value"),
            min: take("min"),
            max: take("max"),
            of: take("of"),
            paints: bound.map(|key| (key, take(key))).collect(),
            rest: rest.into(),
            children: Vec::new(),
        }
    }

    /// An element that no file has.
    pub fn of_type(kind: &str) -> Self {
        let mut element = Self::default();
        element.rest["type"] = kind.into();
        element
    }

    pub fn word(&self, key: &str) -> &str {
        text(&self.rest[key])
    }

    pub fn is(&self, key: &str) -> bool {
        self.rest[key] == true
    }

    pub fn number(&self, key: &str, usual: f64) -> f64 {
        self.rest[key].as_f64().unwrap_or(usual)
    }
}

/// The text of a binding, which a file may also give as a number, `true` or `false`.
pub(crate) fn source(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}
