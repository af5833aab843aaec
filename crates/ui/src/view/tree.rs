//! What is shown, as a tree, and the difference between two such trees.

use std::rc::Rc;

use serde_json::Value;

use crate::element::Element;

/// One element as it is shown now.
pub(crate) struct Node {
    /// Tells it from its siblings, for as long as it lasts.
    pub key: u32,
    pub element: Rc<Element>,
    /// What its bindings gave. An element always has the same names here, in the same order.
    pub facts: Vec<(&'static str, Value)>,
    pub children: Vec<Node>,
}

impl Node {
    pub fn new(key: u32, element: &Rc<Element>) -> Self {
        Self { key, element: Rc::clone(element), facts: Vec::new(), children: Vec::new() }
    }

    pub fn say(&mut self, name: &'static str, value: impl Into<Value>) {
        self.facts.push((name, value.into()));
    }

    pub fn fact(&self, name: &str) -> &Value {
        self.facts.iter().find(|fact| fact.0 == name).map_or(&Value::Null, |fact| &fact.1)
    }

    pub fn has_control(&self) -> bool {
        self.element.role.is_control() || self.children.iter().any(Self::has_control)
    }

    /// What turns `old` into this, or `null` if nothing has changed. It is `Patch` in
    /// web/runtime/src/ui/surface.ts: the `key`, what never changes if the node is `new`, the
    /// `facts` that differ, and if any child does, each of the `children` as a patch or a key.
    pub fn patch(&self, old: Option<&Self>) -> Value {
        let old = old.filter(|old| Rc::ptr_eq(&old.element, &self.element));
        let mut patch = Value::Null;
        if old.is_none() {
            patch["new"] = self.element.rest.clone();
        }
        for (index, fact) in self.facts.iter().enumerate() {
            if old.is_none_or(|old| old.facts.get(index) != Some(fact)) {
                patch["facts"][fact.0] = fact.1.clone();
            }
        }
        let before = old.map_or(&[][..], |old| &old.children);
        let mut has_changed = before.len() != self.children.len();
        let mut children = Vec::with_capacity(self.children.len());
        for (index, child) in self.children.iter().enumerate() {
            let in_place = before.get(index).filter(|it| it.key == child.key);
            let change =
                child.patch(in_place.or_else(|| before.iter().find(|it| it.key == child.key)));
            has_changed |= in_place.is_none() || !change.is_null();
            children.push(if change.is_null() { child.key.into() } else { change });
        }
        if has_changed {
            patch["children"] = Value::Array(children);
        }
        if !patch.is_null() {
            patch["key"] = self.key.into();
        }
        patch
    }
}
