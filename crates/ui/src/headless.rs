//! Screens with no page: what a test or an agent reads of them, and how it names what to use. They
//! are seen as by a player with a keyboard and the usual settings.

use serde::Serialize;
use serde_json::{Map, Value};
use trefoil_core::{Diagnostic, EntityId, Preferences, World, suggest};

use crate::action::{fit, locate};
use crate::binding::{Scope, Val};
use crate::element::{Element, Role, text};
use crate::view::{Composer, Node, Reader, speech};
use crate::{Action, Nameplate, View, stack};

/// An element that is shown, and has an id, a text or a value.
#[derive(Clone, Debug, Serialize)]
pub struct Seen {
    /// The name of its screen.
    pub screen: String,
    /// Such as `button`.
    #[serde(rename = "type")]
    pub kind: String,
    /// Empty if its file gives it none.
    pub id: String,
    /// As the player reads it. A button with no text of its own has that of all that is in it.
    pub text: String,
    /// What a meter or an input shows; otherwise `null`.
    pub value: Value,
    /// False for a control that is greyed out.
    pub enabled: bool,
    #[serde(skip)]
    path: Vec<u32>,
    /// Its text as its file has it.
    #[serde(skip)]
    key: String,
}

/// Whether a screen is open, even if a menu covers it. One that the game lacks is refused.
pub fn is_open(world: &World, name: &str) -> Result<bool, Diagnostic> {
    stack::mode(world, name).map(|_| stack::is_open(world, name))
}

/// All that no menu covers, from the bottom screen up, and in the order of each file.
pub fn read(world: &World, name: &str) -> Vec<Seen> {
    let mut seen = Vec::new();
    for screen in view(world, name).compose(world, None).children {
        if screen.fact("covered") != true {
            gather(&screen, screen.element.word("name"), &mut Vec::new(), &mut seen);
        }
    }
    seen
}

/// The texts of an entity's nameplate, from wherever it is looked at.
pub fn nameplate(world: &World, id: EntityId) -> Vec<String> {
    let library = stack::library(world);
    let speech = speech(world, &library);
    let page = crate::view::Page::default().to_json(&library, world.input.map(), &speech);
    let scope = Scope::new(world, Some(&page), &speech).about(Val::Entity(id), 0);
    let plate = world.get::<Nameplate>(id).filter(|plate| plate.visible.get());
    let screen = plate.and_then(|plate| library.screen(world.arena.text(plate.screen)));
    let node = screen.and_then(|screen| Composer::new(Reader::Test).node(0, &screen.root, &scope));
    node.as_ref().map(texts).unwrap_or_default()
}

/// By screen, its texts and its controls in few words: `[Play]`, `[Name: Ada]`, `[Load, disabled]`.
/// The `Hud` line is left out.
pub fn summary(world: &World, name: &str) -> Map<String, Value> {
    let mut screens = Map::new();
    for Seen { screen, kind, id, text, value, enabled, .. } in read(world, name) {
        let label = if text.is_empty() && !value.is_null() { &id } else { &text };
        let mut line = match &value {
            Value::Null => label.clone(),
            value if label.is_empty() => format!("{kind} {value}"),
            value => format!("{label}: {value}"),
        };
        if Role::of(&kind).is_control() {
            let name = if line.is_empty() { &id } else { &line };
            line = format!("[{name}{}]", if enabled { "" } else { ", disabled" });
        }
        if !line.is_empty() && screen != "line" {
            let lines = screens.entry(screen).or_insert_with(|| Value::Array(Vec::new()));
            lines.as_array_mut().into_iter().for_each(|lines| lines.push(line.as_str().into()));
        }
    }
    screens
}

/// Those of `seen` that have `target` as their id, their text, or the key of their text.
pub fn matches<'a>(seen: &'a [Seen], target: &'a str) -> impl Iterator<Item = &'a Seen> {
    seen.iter()
        .filter(move |it| !target.is_empty() && [&*it.id, &it.text, &it.key].contains(&target))
}

/// Says that none of `seen` is `target`, and what there is.
pub fn missing(seen: &[Seen], what: &str, target: &str) -> Diagnostic {
    let mut screens = Vec::from_iter(seen.iter().map(|it| it.screen.as_str()));
    screens.dedup();
    let place =
        if screens.is_empty() { String::new() } else { format!(" on {}", screens.join(", ")) };
    let names = seen.iter().flat_map(|it| [it.text.as_str(), &it.id]).filter(|it| !it.is_empty());
    let remedy = match seen {
        [] => "Open its screen first: a headless game starts with no menu.".to_owned(),
        _ => suggest(target, names),
    };
    Diagnostic::error("T1221", format!("No {what} \"{target}\" is shown{place}."), remedy)
}

/// The action that presses the button `target`, or with a `value` sets the input `target`. Of
/// several that match, `nth` chooses one, from 0.
pub fn operate(
    world: &World,
    target: &str,
    nth: Option<usize>,
    value: Option<&Value>,
) -> Result<Action, Diagnostic> {
    let mut all = read(world, "");
    let is_fit = |role: Role| if value.is_some() { role.writes() } else { role == Role::Button };
    all.retain(|it| is_fit(Role::of(&it.kind)));
    let refuse = |fault: &str, remedy: &str| {
        Diagnostic::error("T1221", format!("\"{target}\" {fault}."), remedy)
    };
    let found = Vec::from_iter(matches(&all, target));
    let Seen { screen, path, .. } = match (found.get(nth.unwrap_or(0)), found.len()) {
        (_, 0) => {
            return Err(missing(&all, if value.is_some() { "input" } else { "button" }, target));
        }
        (Some(&seen), count) if count == 1 || nth.is_some() => seen,
        (_, count) => {
            let remedy = format!(
                "Choose one, from 0 to {}: with nth in a test, or as \"{target}#0\" in a step.",
                count - 1
            );
            return Err(refuse(&format!("is shown {count} times"), &remedy));
        }
    };

    let library = stack::library(world);
    let speech = speech(world, &library);
    let page = view(world, "").compose_page(world);
    let (control, scope) = locate(&library, Scope::new(world, Some(&page), &speech), screen, path)
        .ok_or_else(|| refuse("is disabled", "Bring about its `enabled` condition first."))?;
    let (screen, path) = (screen.clone(), path.clone());
    match (value, control.word("hold")) {
        (None, "") if control.word("run").is_empty() => Ok(Action::Press(screen, path)),
        (None, "") => Err(refuse("works only in a browser", "Try it in `trefoil play`.")),
        (None, action) => Err(refuse("only holds an action", &format!("Press \"{action}\"."))),
        (Some(value), _) if control.value.starts_with("settings.") => {
            prefer(world, &control.value["settings.".len()..], value)
        }
        (Some(value), _) => match fit(control, &scope, value) {
            Some(value) => Ok(Action::Set(screen, path, value)),
            None => {
                Err(refuse(&format!("cannot be {value}"), &expectation(control, &scope, value)))
            }
        },
    }
}

/// The action that changes one of the two settings that the simulation has.
pub fn prefer(world: &World, setting: &str, value: &Value) -> Result<Action, Diagnostic> {
    let (known, library) = (world.resource::<Preferences>(), stack::library(world));
    let languages = Vec::from_iter(library.tables.iter().map(|table| table.language.as_str()));
    let (cause, remedy) = match (setting, value) {
        ("reducedMotion", &Value::Bool(is_reduced)) => {
            return Ok(Action::Prefer(is_reduced, world.arena.text(known.language).to_owned()));
        }
        ("language", Value::String(language)) if languages.contains(&language.as_str()) => {
            let language = if languages[0] == language { "" } else { language };
            return Ok(Action::Prefer(known.reduced_motion.get(), language.to_owned()));
        }
        ("reducedMotion", _) => {
            (format!("Reduced motion cannot be {value}."), "Give true or false.".into())
        }
        ("language", _) => {
            (format!("The game has no language {value}."), suggest(text(value), languages))
        }
        _ => (
            format!("Only a browser has the setting {setting}."),
            "Try it in `trefoil play`.".into(),
        ),
    };
    Err(Diagnostic::error("T1221", cause, remedy))
}

fn expectation<'a>(control: &'a Element, scope: &Scope<'a>, value: &Value) -> String {
    match control.role {
        Role::Choice => suggest(text(value), scope.options(control)),
        Role::Slider => "Give a number.".to_owned(),
        Role::Toggle => "Give true or false.".to_owned(),
        _ => "Give a string.".to_owned(),
    }
}

fn view(world: &World, name: &str) -> View {
    let mut told = Value::Null;
    told["reducedMotion"] = world.resource::<Preferences>().reduced_motion.get().into();
    View::new(world, name, &[], told, "")
}

fn texts(node: &Node) -> Vec<String> {
    let own = Some(text(node.fact("text"))).filter(|it| !it.is_empty()).map(str::to_owned);
    own.into_iter().chain(node.children.iter().flat_map(texts)).collect()
}

fn gather(node: &Node, screen: &str, path: &mut Vec<u32>, seen: &mut Vec<Seen>) {
    let element = &node.element;
    let (id, value) = (element.word("id"), node.fact("value"));
    let text = match text(node.fact("text")) {
        "" if element.role == Role::Button => texts(node).join(" "),
        own => own.to_owned(),
    };
    if !id.is_empty() || !text.is_empty() || !value.is_null() || element.role.is_control() {
        seen.push(Seen {
            screen: screen.to_owned(),
            kind: element.word("type").to_owned(),
            id: id.to_owned(),
            text,
            value: value.clone(),
            enabled: node.fact("enabled") != false,
            path: path.clone(),
            key: element.text.clone(),
        });
    }
    for child in &node.children {
        path.push(child.key);
        gather(child, screen, path, seen);
        path.pop();
    }
}
