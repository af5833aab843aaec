//! Checks a screen: its keys, and every binding against the game's schemas.

use serde_json::Value;
use trefoil_core::{Credit, DefinitionKind, EntityId, Finding, Kind, Role as Of, Surroundings};
use trefoil_core::{Severity, suggest};

use super::faults::explain;
use super::names;
use super::{brief, check_keys, error, form, strings, under, warning};
use crate::binding::{Fault, Outcome, Scope, Val};
use crate::element::{Element, MAX_DEPTH, PAINTS, Role, items, members, text};
use crate::language::Speech;
use crate::library::{Library, screen_name};
use crate::view::{MAX_ELEMENTS, Page};

pub(super) fn check(body: &Value, library: &Library, around: Surroundings) -> Vec<Finding> {
    // One of each, so that the fields of their items are known.
    let mut page = Page { credits: vec![Credit::default()], ..Page::default() };
    page.toast("", "plain", 1.0);
    page.told["captions"] = vec![""].into();
    let speech = Speech::new(library, "");
    let page = page.to_json(library, around.input, &speech);
    let item = (body["mode"] == "nameplate").then_some((Val::Entity(EntityId::NONE), 0));
    let scope = Scope { item, ..Scope::without_world(around.registry, Some(&page), &speech) };

    let mut found = check_keys(&form::screen(), body, &["children"]);
    let root = Element::alone(body);
    if !root.when.is_empty() && body["mode"] == "menu" {
        let remedy = "Open and close it with `ui.open` and `ui.close`, or make it a HUD.";
        found.push(under("when", error("T1204", "A menu cannot have a condition.", remedy)));
    } else if !root.when.is_empty() {
        found.extend(fault("when", scope.eval(&root.when), &scope));
    }
    let is_plate = scope.item.is_some();
    let mut checker =
        Checker { library, around, is_plate, is_in_page_list: false, ids: Vec::new(), elements: 0 };
    found.extend(checker.children(body, &scope, 0));
    found
}

struct Checker<'c> {
    library: &'c Library,
    around: Surroundings<'c>,
    is_plate: bool,
    /// Whether `item` is of a list that only the page has.
    is_in_page_list: bool,
    ids: Vec<String>,
    elements: usize,
}

impl Checker<'_> {
    fn children(&mut self, body: &Value, scope: &Scope, depth: usize) -> Vec<Finding> {
        let children = items(&body["children"]);
        self.elements += children.len();
        let refuse =
            |code, cause: &str, remedy| vec![under("children", error(code, cause, remedy))];
        if body.get("children").is_some_and(|it| !it.is_array()) {
            return refuse("T0202", "The children are not a list.", "Write them in [brackets].");
        } else if !children.is_empty() && (depth == MAX_DEPTH || self.elements >= MAX_ELEMENTS) {
            let cause =
                format!("A screen has under {MAX_ELEMENTS} elements, {MAX_DEPTH} deep at most.");
            return refuse("T1206", &cause, "Use a list, or split it into several screens.");
        }
        let mut found = Vec::new();
        for (index, child) in children.iter().enumerate() {
            let faults = self.element(child, scope, depth + 1).into_iter();
            found.extend(faults.map(|(how, it)| under("children", (how, it.under_index(index)))));
        }
        found
    }

    fn element(&mut self, body: &Value, scope: &Scope, depth: usize) -> Vec<Finding> {
        let kind = text(&body["type"]);
        let Some(schema) = form::element(kind) else {
            let remedy = suggest(kind, form::TYPES.map(|it| it.0));
            return vec![match body.get("type") {
                Some(_) => under(
                    "type",
                    error("T1200", format!("There is no type {}.", brief(kind)), remedy),
                ),
                None => error("T1200", "An element is an object with a \"type\".", remedy),
            }];
        };
        let others = ["type", "children", "values"];
        let others =
            &others[..1 + usize::from(form::holds_children(kind)) + usize::from(kind == "button")];
        let mut found = check_keys(&schema, body, others);
        if !found.is_empty() {
            return found;
        }
        let (element, mut scope) = (Element::alone(body), scope.clone());
        let Element { when, enabled, min, max, .. } = &element;
        for (key, source) in [("when", when), ("enabled", enabled), ("min", min), ("max", max)] {
            found.extend(fault(key, scope.eval(source), &scope).filter(|_| !source.is_empty()));
        }
        for key in PAINTS {
            found.extend(paint(key, text(&body[key]), &scope).map(|it| under(key, it)));
        }
        found.extend(strings::check_text(&element, &scope, self.library));
        found.extend(self.identify(element.word("id")));
        if self.is_plate && element.role.is_control() {
            found.push(error("T1204", "A nameplate takes no clicks.", "Move this to a HUD."));
        }
        let was_in_page_list = self.is_in_page_list;
        match element.role {
            Role::Plain => {}
            Role::Button => found.extend(self.button(&element, &scope)),
            Role::List => {
                self.is_in_page_list =
                    matches!(self.simulated(&scope).eval(&element.of), Err(Fault::Page));
                let item = bound("of", &element.of, &scope).and_then(|list| {
                    let items = scope
                        .items(&list, 1)
                        .ok_or_else(|| unfit("of", "a list or a component"))?;
                    Ok(items.into_iter().next().unwrap_or_default())
                });
                scope = scope.about(item.map_err(|fault| found.push(fault)).unwrap_or_default(), 0);
            }
            _ => found.extend(value(&element, &scope).err()),
        }
        found.extend(self.children(body, &scope, depth));
        self.is_in_page_list = was_in_page_list;
        found
    }

    /// What the simulation sees of `scope`.
    fn simulated<'a>(&self, scope: &Scope<'a>) -> Scope<'a> {
        let scope = Scope { page: None, ..scope.clone() };
        if self.is_in_page_list { scope.about(Val::UNSEEN, 0) } else { scope }
    }

    fn identify(&mut self, id: &str) -> Option<Finding> {
        let is_taken = !id.is_empty() && self.ids.iter().any(|taken| taken == id);
        self.ids.push(id.to_owned());
        let cause = || format!("Another element of this screen has the id {}.", brief(id));
        is_taken.then(|| under("id", error("T1205", cause(), "Give each its own.")))
    }

    fn button<'a>(&self, button: &'a Element, scope: &Scope<'a>) -> Vec<Finding> {
        let mut found = Vec::new();
        let files = self.around.definitions.iter().filter(|(path, body)| {
            DefinitionKind::of_path(path) == Some(DefinitionKind::Screen)
                && body["mode"] != "nameplate"
        });
        let screens = || files.clone().map(|it| screen_name(it.0)).chain(self.library.openable());
        let [open, hold, send] = ["open", "hold", "send"].map(|key| button.word(key));
        if !open.is_empty() && !screens().any(|name| name == open) {
            let cause = format!("There is no screen {} to open.", brief(open));
            found.push(under("open", error("T1203", cause, suggest(open, screens()))));
        }
        if let Some(fault) = self.around.input.check_action(hold).err().filter(|_| !hold.is_empty())
        {
            found.push(under("hold", error("T0213", fault.cause, fault.remedy)));
        }
        if !send.is_empty() || !button.rest["values"].is_null() {
            found.extend(event(send, &button.rest["values"], &self.simulated(scope)));
        }
        found.extend(names::check_level(button).into_iter().chain(names::check_slot(button)));
        let is_given = |key: &str| !matches!(button.word(key), "" | "none") || button.is(key);
        if !["send", "hold", "close", "open", "level", "restart", "run"].into_iter().any(is_given) {
            let remedy = "Give it send, hold, close, open, level or restart.";
            found.push(warning("T1207", "This button does nothing.", remedy));
        }
        found
    }
}

fn fault<T>(key: &str, outcome: Outcome<T>, scope: &Scope) -> Option<Finding> {
    outcome.err().map(|fault| under(key, explain(fault, scope)))
}

fn unfit(key: &str, expected: &str) -> Finding {
    under(key, error("T1204", format!("\"{key}\" must be {expected}."), "Bind it to one."))
}

fn bound<'a>(key: &str, source: &'a str, scope: &Scope<'a>) -> Result<Val<'a>, Finding> {
    if source.is_empty() {
        let remedy = format!(r#"Write such as "{key}": "Resource.field"."#);
        return Err(warning("T1207", "This element is bound to nothing.", remedy));
    }
    scope.eval(source).map_err(|fault| under(key, explain(fault, scope)))
}

/// Checks what a meter shows, or what an input writes.
fn value<'a>(element: &'a Element, scope: &Scope<'a>) -> Result<(), Finding> {
    let value = bound("value", &element.value, scope)?;
    let is_language = element.value == "settings.language";
    let has_options = is_language || !items(&element.rest["options"]).is_empty();
    match (element.role, &value) {
        (Role::Meter | Role::Slider, Val::Number(_)) | (Role::Toggle, Val::Flag(_)) => {}
        (Role::Choice, Val::Text(_)) if has_options => {}
        (Role::Input, Val::Text(_)) if !is_language => {}
        (Role::Choice, Val::Choice(all, _)) => {
            if let Some(odd) =
                scope.options(element).into_iter().find(|it| !all.iter().any(|a| a == it))
            {
                let fault = Fault::Choice(all, odd.to_owned());
                return Err(under("options", explain(fault, scope)));
            }
        }
        (Role::Meter | Role::Slider, _) => return Err(unfit("value", "a number")),
        (Role::Toggle, _) => return Err(unfit("value", "a flag")),
        (Role::Choice, _) => return Err(unfit("value", "a choice, or text that has \"options\"")),
        _ => return Err(unfit("value", "a text field")),
    }
    let setting = element.value.strip_prefix("settings.");
    let is_setting = setting.is_some_and(|name| name.chars().all(char::is_alphabetic));
    let is_writable =
        is_setting || scope.slot(&element.value).is_some_and(|it| it.2.kind != Kind::Color);
    if element.role.writes() && !is_writable {
        return Err(unfit(
            "value",
            "a setting, or a field of a resource or component that scripts may write",
        ));
    }
    Ok(())
}

fn event<'a>(name: &str, values: &'a Value, scope: &Scope<'a>) -> Vec<Finding> {
    let events =
        || scope.registry.schemas().iter().rev().filter(|it| it.role == Of::Event && !it.internal);
    let Some(schema) = events().find(|event| event.name == name) else {
        let remedy = suggest(name, events().map(|event| event.name.as_str()));
        return vec![under(
            "send",
            error("T0350", format!("The game has no event {}.", brief(name)), remedy),
        )];
    };
    let (mut found, mut filled) = (Vec::new(), values.clone());
    for (key, value) in members(values).filter(|(_, value)| text(value).contains('{')) {
        let field = schema.field(key);
        // The zeros that stand in for values may be out of a field's range, so only kinds are compared.
        let fits = |value: &Value| match (field.map(|field| &field.kind), value) {
            (Some(Kind::F32 | Kind::I32 | Kind::Entity), value) => value.is_number(),
            (Some(Kind::Bool), value) => value.is_boolean(),
            (Some(kind), value) => value.is_string() && kind.item().is_none() && kind.words() == 1,
            (None, _) => true,
        };
        match scope.fill_value(value) {
            Ok(value) if value.is_null() || fits(&value) => {}
            Ok(_) => found.push(unfit(key, &format!("of the kind that {name} has there"))),
            Err(fault) => found.push(under(key, explain(fault, scope))),
        }
        filled[key] = field.map_or(Value::Null, |field| field.default.clone());
    }
    if !values.is_null() {
        found.extend(schema.check(&filled).into_iter().map(|fault| (Severity::Error, fault)));
    }
    found.into_iter().map(|it| under("values", it)).collect()
}

fn paint<'a>(key: &str, given: &'a str, scope: &Scope<'a>) -> Option<Finding> {
    let is_hex = |digits: &str| {
        matches!(digits.len(), 3 | 6 | 8) && digits.bytes().all(|it| it.is_ascii_hexdigit())
    };
    if given.is_empty() || given.contains('{') {
        scope.fill(given).err().map(|fault| explain(fault, scope))
    } else if key == "image" && given.starts_with("assets/") {
        names::check_image(given)
    } else if key == "image" {
        let is_known = given.starts_with('M') || form::ICONS.contains(&given);
        let cause = format!("{} is no path in assets/, icon or SVG path.", brief(given));
        (!is_known).then(|| error("T1204", cause, suggest(given, form::ICONS)))
    } else {
        let is_known = given.strip_prefix('#').is_some_and(is_hex) || form::COLORS.contains(&given);
        let cause = format!("{} is no #rrggbb, #rrggbbaa or colour of the theme.", brief(given));
        (!is_known).then(|| error("T1204", cause, suggest(given, form::COLORS)))
    }
}
