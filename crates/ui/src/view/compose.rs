//! From screens and a world to the tree that is shown.

use std::rc::Rc;

use serde_json::Value;
use trefoil_core::Kind;

use super::tree::Node;
use crate::binding::{Scope, Val};
use crate::element::{Element, Role, items};
use crate::library::{Library, Screen};

/// Once this many elements of a screen are worked out, its lists get no more items in that frame.
pub(crate) const MAX_ELEMENTS: usize = 4096;

/// Whom a tree is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    /// Gets plain text, with no marks of direction.
    Test,
    Player,
    /// Also sees what conditions hide, and an item in each empty list.
    Author,
}

pub(crate) struct Composer {
    reader: Reader,
    room: usize,
}

impl Composer {
    pub fn new(reader: Reader) -> Self {
        Self { reader, room: MAX_ELEMENTS }
    }

    pub fn is_full(&self) -> bool {
        self.room == 0
    }

    /// The node that holds all others, with what the page needs to know of the language.
    pub fn root(library: &Library, scope: &Scope) -> Node {
        let mut root = Node::new(0, &library.root);
        root.say("lang", scope.speech.language);
        root.say("dir", if scope.speech.is_right_to_left() { "rtl" } else { "ltr" });
        root
    }

    /// A screen's key is its place in the library, after that of the nameplates.
    pub fn screen<'a>(
        mut self,
        library: &Library,
        screen: &'a Screen,
        scope: &Scope<'a>,
    ) -> Option<Node> {
        let place = library.screens.iter().position(|it| std::ptr::eq(it, screen))?;
        self.node(place as u32 + 1, &screen.root, scope)
    }

    pub fn node<'a>(
        &mut self,
        key: u32,
        element: &'a Rc<Element>,
        scope: &Scope<'a>,
    ) -> Option<Node> {
        self.room = self.room.saturating_sub(1);
        let shows_all = self.reader == Reader::Author;
        if !scope.holds(&element.when) && !shows_all {
            return None;
        }
        let mut node = Node::new(key, element);
        describe(&mut node, element, scope, self.reader);
        if let (Role::List, [each]) = (element.role, &element.children[..]) {
            let mut items = scope.listed(element);
            items.extend((items.is_empty() && shows_all).then_some((0, Val::Nothing)));
            for (index, (key, item)) in items.into_iter().enumerate() {
                if self.is_full() {
                    break;
                }
                node.children.extend(self.node(key, each, &scope.about(item, index)));
            }
        } else {
            for (key, child) in (0..).zip(&element.children) {
                node.children.extend(self.node(key, child, scope));
            }
        }
        Some(node)
    }
}

fn describe<'a>(node: &mut Node, element: &'a Element, scope: &Scope<'a>, reader: Reader) {
    if !element.text.is_empty() {
        let text = scope.say(element, reader != Reader::Test);
        node.say("text", text.unwrap_or_else(|_| element.text.clone()));
    }
    for (name, template) in &element.paints {
        node.say(name, scope.fill(template).unwrap_or_default());
    }
    if element.role.is_control() {
        node.say("enabled", scope.holds(&element.enabled));
    }
    match element.role {
        Role::Plain | Role::List | Role::Button => return,
        Role::Meter | Role::Slider => {
            let (min, max) = scope.range(element);
            node.say("min", Val::Number(min).to_json());
            node.say("max", Val::Number(max).to_json());
            if element.role == Role::Slider {
                node.say("step", step(element, scope, max - min));
            }
        }
        Role::Choice => node.say("options", options(element, scope)),
        Role::Toggle | Role::Input => {}
    }
    node.say("value", scope.eval(&element.value).unwrap_or_default().to_json());
}

/// Unless its file says, a slider has twenty steps, which are whole for a whole number.
fn step<'a>(slider: &'a Element, scope: &Scope<'a>, span: f64) -> f64 {
    match (slider.number("step", 0.0), scope.slot(&slider.value)) {
        (given, _) if given > 0.0 => given,
        (_, Some((_, _, field))) if field.kind == Kind::I32 => (span / 20.0).floor().max(1.0),
        _ => span / 20.0,
    }
}

/// Each option and its label, which is the string `TEXT.OPTION` if the tables have that.
fn options<'a>(choice: &'a Element, scope: &Scope<'a>) -> Value {
    let pair = |option: &Value, label: &Value| Value::Array(vec![option.clone(), label.clone()]);
    if let (Some(page), "settings.language") = (scope.page, choice.value.as_str()) {
        return items(&page["languages"]).iter().map(|it| pair(&it["code"], &it["name"])).collect();
    }
    let label = |option| scope.speech.get(&format!("{}.{option}", choice.text)).unwrap_or(option);
    scope.options(choice).into_iter().map(|it| pair(&it.into(), &label(it).into())).collect()
}
