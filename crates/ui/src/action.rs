//! What a player does to screens. Each action is held against what is really shown, and its effects
//! come from the screen's file, so a log cannot make a button do what it does not say.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use trefoil_core::{Diagnostic, Kind, Preferences, Role as Of, World};

use crate::binding::{Fault, Scope, Val};
use crate::element::{Element, Role, members};
use crate::language::Speech;
use crate::library::Library;
use crate::stack::{self, Stack};

/// How many characters a text input takes unless it says otherwise.
pub(crate) const USUAL_LENGTH: f64 = 40.0;

/// What a player does to a screen, as the log holds it. An element is named by its screen, and by
/// the key of each element on the way down to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Starts the game, and is met by its title screen if it has one.
    Launch,
    /// Asks for the pause menu.
    Pause,
    /// Leaves the topmost menu.
    Back,
    /// Presses a button.
    Press(String, Vec<u32>),
    /// Gives a slider, a toggle, a choice or a text input a value.
    Set(String, Vec<u32>, Value),
    /// Says whether motion is to be reduced, and in which language the game is played.
    Prefer(bool, String),
}

/// A change of level that a button asks for: to this path, or with none to the same level again.
#[derive(Serialize, Deserialize)]
pub struct Journey(pub Option<String>);

impl Action {
    /// Carries it out, between two ticks. A change of level waits for [`crate::take_journey`].
    pub fn apply(&self, world: &mut World) -> Result<(), Diagnostic> {
        let library = stack::library(world);
        match (self, stack::top_menu(world, &library)) {
            (Self::Launch, _) if library.screen("title").is_some() => {
                stack::set_open(world, "title", true)?;
            }
            (Self::Pause, None) => stack::set_open(world, "pause", true)?,
            (Self::Back, Some(menu)) if !menu.root.is("sticky") => {
                stack::set_open(world, &menu.name, false)?;
            }
            (Self::Launch | Self::Pause | Self::Back, _) => {}
            (Self::Press(screen, path), _) => press(world, &library, screen, path)?,
            (Self::Set(screen, path, value), _) => set(world, &library, screen, path, value)?,
            (Self::Prefer(is_reduced, language), _) => {
                let (reduced_motion, language) =
                    ((*is_reduced).into(), world.arena.add_text(language));
                *world.resource_mut() = Preferences { reduced_motion, language };
            }
        }
        Ok(())
    }
}

/// The control at `path` and what its bindings see, if a player can use it now.
pub(crate) fn locate<'a>(
    library: &'a Library,
    mut scope: Scope<'a>,
    screen: &str,
    path: &[u32],
) -> Option<(&'a Element, Scope<'a>)> {
    let layers = stack::layers(scope.world?, library);
    let (screen, _) =
        layers.into_iter().find(|(it, is_covered)| it.name == screen && !is_covered)?;
    let mut element = &*screen.root;
    for &key in path {
        scope.holds(&element.when).then_some(())?;
        if element.role != Role::List {
            element = element.children.get(key as usize)?;
            continue;
        }
        scope = match scope.eval(&element.of) {
            Err(Fault::Page) => scope.about(Val::UNSEEN, key as usize),
            _ => {
                let mut items = scope.listed(element).into_iter().enumerate();
                let (index, (_, item)) = items.find(|(_, (it, _))| *it == key)?;
                scope.about(item, index)
            }
        };
        element = element.children.first()?;
    }
    let is_usable = scope.holds(&element.when) && scope.holds(&element.enabled);
    (element.role.is_control() && is_usable).then_some((element, scope))
}

fn press(
    world: &mut World,
    library: &Library,
    screen: &str,
    path: &[u32],
) -> Result<(), Diagnostic> {
    let speech = Speech::new(library, "");
    let (button, values) = {
        let found = locate(library, Scope::new(world, None, &speech), screen, path);
        let (button, scope) = found.filter(|it| it.0.role == Role::Button).ok_or_else(unusable)?;
        // A placeholder that gives nothing leaves its field at the default.
        let fill = |(name, it): (&String, _)| {
            Some((name.clone(), scope.fill_value(it).ok().filter(|it| !it.is_null())?))
        };
        (
            Element { rest: button.rest.clone(), ..Element::default() },
            Map::from_iter(members(&button.rest["values"]).filter_map(fill)),
        )
    };
    let (event, level) = (button.word("send"), button.word("level"));
    if !event.is_empty() {
        let registry = world.registry();
        let id = registry.id(event).filter(|&id| registry[id].role == Of::Event);
        let id = id.ok_or_else(unusable)?;
        world.check_room()?;
        let row = world.encode(id, &values.into())?;
        world.emit_row(id, &row);
    }
    if button.is("close") {
        stack::set_open(world, screen, false)?;
    }
    if !button.word("open").is_empty() {
        stack::set_open(world, button.word("open"), true)?;
    }
    let level = (!level.is_empty()).then(|| level.to_owned());
    let journey = (level.is_some() || button.is("restart")).then_some(Journey(level));
    if journey.is_some() || !event.is_empty() {
        world.with_state(|world, stack: &mut Stack| {
            stack.awaited_tick = Some(world.tick());
            stack.journey = journey.or(stack.journey.take());
        });
    }
    Ok(())
}

fn set(
    world: &mut World,
    library: &Library,
    screen: &str,
    path: &[u32],
    value: &Value,
) -> Result<(), Diagnostic> {
    let speech = Speech::new(library, "");
    let write = || {
        let (control, scope) = locate(library, Scope::new(world, None, &speech), screen, path)?;
        let (id, schema, field) = scope.slot(&control.value)?;
        let mut fields = Value::Null;
        fields[&field.name] = match fit(control, &scope, value)? {
            Value::Number(number) if field.kind == Kind::I32 => number.as_f64()?.round().into(),
            value => value,
        };
        Some((id, schema, fields, world.row(id, schema)?.to_vec()))
    };
    let (id, schema, fields, mut row) = write().ok_or_else(unusable)?;
    world.check_room()?;
    world.encode_over(schema, &fields, &mut row)?;
    world.insert_row(id, schema, &row);
    Ok(())
}

/// The nearest to `value` that a control can be given, if it takes such values at all.
pub(crate) fn fit<'a>(control: &'a Element, scope: &Scope<'a>, value: &Value) -> Option<Value> {
    match control.role {
        Role::Slider => {
            let (min, max) = scope.range(control);
            Some(value.as_f64()?.max(min).min(max).into())
        }
        Role::Toggle => value.as_bool().map(Value::from),
        Role::Choice => scope.options(control).contains(&value.as_str()?).then(|| value.clone()),
        Role::Input => {
            let letters = value.as_str()?.chars().filter(|it| !it.is_control());
            let most = control.number("length", USUAL_LENGTH) as usize;
            Some(String::from_iter(letters.take(most)).into())
        }
        _ => None,
    }
}

fn unusable() -> Diagnostic {
    let cause = "A control was used that is not shown, not enabled or not fit for that.";
    Diagnostic::warning("T1220", cause, "If this is a replay, the screens have changed since.")
}
