//! Which controls mean which actions, as `project.json` says under `input`.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::devices;
use crate::{Diagnostic, Invalid, suggest};

/// The context that is always at the bottom of the stack.
pub(super) const BASE_CONTEXT: &str = "game";

/// The actions that carry the pointer. No control is bound to them.
pub(super) const POINTER_POSITION: &str = "pointer.position";
pub(super) const POINTER_ASPECT: &str = "pointer.aspect";

const DIRECTIONS: [(&str, Vec2); 4] =
    [("up", Vec2::Y), ("down", Vec2::NEG_Y), ("left", Vec2::NEG_X), ("right", Vec2::X)];

/// One control's share in an action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Binding {
    pub control: String,
    /// What the control's x adds to the action, for each unit.
    pub x: Vec2,
    /// What the control's y adds to the action, for each unit.
    pub y: Vec2,
    /// Whether the binding was given no scale, so that it counts towards a length of 1 at most.
    pub unit: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Context {
    /// Whether the contexts under this one hear nothing at all.
    pub blocks: bool,
    /// Whether the pointer is recorded while this context is heard.
    #[serde(default)]
    pub pointer: bool,
    pub actions: BTreeMap<String, Vec<Binding>>,
}

/// Every context, with its actions and their bindings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputMap {
    pub(super) contexts: BTreeMap<String, Context>,
}

impl Default for InputMap {
    /// `move`, `look` and `jump`, bound as most games bind them.
    fn default() -> Self {
        Self { contexts: BTreeMap::new() }
            .with(&Self::usual())
            .expect("the usual bindings are valid")
    }
}

impl InputMap {
    /// Every binding: its action, its control, and the direction that it stands for, if any.
    pub fn bindings(&self) -> impl Iterator<Item = (&str, &str, Option<&'static str>)> {
        let actions = self.contexts.values().flat_map(|context| &context.actions);
        actions.flat_map(|(action, bindings)| {
            bindings.iter().map(move |it| {
                let way =
                    DIRECTIONS.iter().find(|way| it.y == Vec2::ZERO && it.unit && way.1 == it.x);
                (action.as_str(), it.control.as_str(), way.map(|way| way.0))
            })
        })
    }

    /// The usual bindings, as a project would write them.
    pub fn usual() -> Value {
        json!({ BASE_CONTEXT: { "actions": {
            "move": [
                { "up": "KeyW", "down": "KeyS", "left": "KeyA", "right": "KeyD" },
                { "up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight" },
                "GamepadLeftStick",
                "TouchStick",
            ],
            "look": [
                { "control": "MouseMove", "scale": 0.15 },
                { "control": "GamepadRightStick", "scale": 3 },
                { "control": "TouchDrag", "scale": 0.3 },
            ],
            "jump": ["Space", "GamepadA", "TouchTap"],
        } } })
    }

    /// The name of every control that can be bound.
    pub fn controls() -> Vec<String> {
        devices::all()
    }

    /// Reads a project's `input`. The usual bindings stay for the actions that it leaves out.
    pub fn from_json(input: &Value) -> Result<Self, Invalid> {
        Self::default().with(input)
    }

    /// The name of every context.
    pub fn contexts(&self) -> impl Iterator<Item = &str> {
        self.contexts.keys().map(String::as_str)
    }

    /// The name of every action, in any context.
    pub fn actions(&self) -> BTreeSet<&str> {
        let names = self.contexts.values().flat_map(|context| context.actions.keys());
        names.map(String::as_str).collect()
    }

    /// Refuses the name of an action that no context has.
    pub fn check_action(&self, name: &str) -> Result<(), Diagnostic> {
        if self.contexts.values().any(|context| context.actions.contains_key(name)) {
            return Ok(());
        }
        if [POINTER_POSITION, POINTER_ASPECT].contains(&name) {
            return self.check_pointer();
        }
        let cause = format!("The input map has no action \"{name}\".");
        Err(Diagnostic::error("T0213", cause, suggest(name, self.actions())))
    }

    pub(super) fn has_pointer(&self) -> bool {
        self.contexts.values().any(|context| context.pointer)
    }

    pub(super) fn check_pointer(&self) -> Result<(), Diagnostic> {
        if self.has_pointer() {
            return Ok(());
        }
        let remedy = r#"Write "input": { "game": { "pointer": true } } in project.json."#;
        Err(Diagnostic::error("T0213", "The input map does not record the pointer.", remedy))
    }

    fn with(mut self, input: &Value) -> Result<Self, Invalid> {
        let reader = Reader { controls: devices::all() };
        for (name, value) in object(input, "{ \"game\": { \"actions\": { … } } }")? {
            let context = self.contexts.entry(name.clone()).or_default();
            reader.context(value, context).map_err(|fault| fault.under_key(name))?;
        }
        Ok(self)
    }
}

struct Reader {
    controls: Vec<String>,
}

impl Reader {
    fn context(&self, value: &Value, context: &mut Context) -> Result<(), Invalid> {
        let members = object(value, "{ \"actions\": { \"fire\": [\"MouseLeft\"] } }")?;
        only_keys(members, &["actions", "blocks", "pointer"])?;
        for (key, flag) in [("blocks", &mut context.blocks), ("pointer", &mut context.pointer)] {
            if let Some(given) = members.get(key) {
                *flag = given.as_bool().ok_or_else(|| expected("true or false").under_key(key))?;
            }
        }
        if let Some(actions) = members.get("actions") {
            self.actions(actions, context).map_err(|fault| fault.under_key("actions"))?;
        }
        Ok(())
    }

    fn actions(&self, value: &Value, context: &mut Context) -> Result<(), Invalid> {
        for (name, list) in object(value, "{ \"fire\": [\"MouseLeft\"] }")? {
            let fault = || expected("a list of bindings, such as [\"KeyE\"]").under_key(name);
            let mut bindings = Vec::new();
            for (index, binding) in list.as_array().ok_or_else(fault)?.iter().enumerate() {
                let read = self.binding(binding);
                bindings.extend(read.map_err(|fault| fault.under_index(index).under_key(name))?);
            }
            context.actions.insert(name.clone(), bindings);
        }
        Ok(())
    }

    fn binding(&self, value: &Value) -> Result<Vec<Binding>, Invalid> {
        if value.is_string() {
            let control = self.control(value)?;
            return Ok(vec![Binding { control, x: Vec2::X, y: Vec2::Y, unit: true }]);
        }
        let members = object(value, "a control's name, such as \"KeyE\"")?;
        if let Some(control) = members.get("control") {
            only_keys(members, &["control", "scale"])?;
            let control = self.control(control).map_err(|fault| fault.under_key("control"))?;
            let fault = || expected("a number, or [x, y]").under_key("scale");
            let scale = members.get("scale").map_or(Some(Vec2::ONE), scale).ok_or_else(fault)?;
            let (x, y) = (Vec2::X * scale.x, Vec2::Y * scale.y);
            return Ok(vec![Binding { control, x, y, unit: !members.contains_key("scale") }]);
        }
        only_keys(members, &["control", "up", "down", "left", "right"])?;
        let given = DIRECTIONS.iter().filter(|(key, _)| members.contains_key(*key));
        given
            .map(|&(key, x)| {
                let control = self.control(&members[key]).map_err(|fault| fault.under_key(key))?;
                Ok(Binding { control, x, y: Vec2::ZERO, unit: true })
            })
            .collect()
    }

    fn control(&self, value: &Value) -> Result<String, Invalid> {
        let name = value.as_str().ok_or_else(|| expected("a control's name, such as \"KeyE\""))?;
        if self.controls.iter().any(|control| control == name) {
            return Ok(name.to_owned());
        }
        // People write "E" for "KeyE".
        let meant = if name.len() == 1 { format!("Key{name}") } else { name.to_owned() };
        let remedy = suggest(&meant, self.controls.iter().map(String::as_str));
        Err(Invalid::new("T0212", format!("There is no control \"{name}\"."), remedy))
    }
}

fn scale(value: &Value) -> Option<Vec2> {
    let axis = |value: &Value| value.as_f64().map(|axis| axis as f32).filter(|a| a.is_finite());
    match value.as_array().map(Vec::as_slice) {
        Some([x, y]) => Some(Vec2::new(axis(x)?, axis(y)?)),
        _ => axis(value).map(Vec2::splat),
    }
}

fn expected(what: &str) -> Invalid {
    Invalid::new("T0212", "The input map cannot hold this here.", format!("Write {what}."))
}

fn object<'a>(value: &'a Value, example: &str) -> Result<&'a Map<String, Value>, Invalid> {
    value.as_object().ok_or_else(|| expected(example))
}

fn only_keys(members: &Map<String, Value>, known: &[&str]) -> Result<(), Invalid> {
    let Some(key) = members.keys().find(|key| !known.contains(&key.as_str())) else {
        return Ok(());
    };
    let cause = format!("The input map has no setting \"{key}\" here.");
    Err(Invalid::new("T0212", cause, suggest(key, known.iter().copied())).under_key(key))
}
