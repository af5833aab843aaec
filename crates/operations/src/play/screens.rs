//! An agent's clicks. Each depends on what the one before left in sight, so they are checked in turn.

use serde_json::Value;
use trefoil_core::Diagnostic;
use trefoil_engine::Engine;
use trefoil_ui::{Action, headless};
use trefoil_workspace::Refusal;

use crate::code;

pub fn operate(engine: &mut Engine, deeds: &[Value]) -> Result<(), Refusal> {
    for (index, deed) in deeds.iter().enumerate() {
        let action = read(engine, deed).map_err(|fault| match index {
            0 => Refusal::from(fault),
            _ => Refusal::from(fault).after(&format!("In ui[{index}], with those before it done:")),
        })?;
        engine.act(action);
    }
    Ok(())
}

fn read(engine: &Engine, deed: &Value) -> Result<Action, Diagnostic> {
    let only = deed.as_object().filter(|it| it.len() == 1).and_then(|it| it.iter().next());
    let (target, value) = match (deed.as_str(), only) {
        (Some("@launch"), _) => return Ok(Action::Launch),
        (Some("@pause"), _) => return Ok(Action::Pause),
        (Some("@back"), _) => return Ok(Action::Back),
        (Some(target), _) => (target, None),
        (_, Some((target, value))) => (target.as_str(), Some(value)),
        _ => {
            let cause = format!("{deed} is neither a button, nor one input with its value.");
            let remedy = r#"Write such as "Play" or {"Name":"Ada"}."#;
            return Err(Diagnostic::error(code::ARGUMENT, cause, remedy));
        }
    };
    let numbered = target.rsplit_once('#').and_then(|(name, nth)| Some((name, nth.parse().ok()?)));
    headless::operate(engine.world(), target, None, value).or_else(|fault| match numbered {
        Some((name, nth)) => headless::operate(engine.world(), name, Some(nth), value),
        None => Err(fault),
    })
}
