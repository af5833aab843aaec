//! The input map, with all that a form for it must know.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use trefoil_core::InputMap;
use trefoil_workspace::{Caller, Workspace};

use crate::operation::OnProject;
use crate::reply::{Answer, Reply};

/// Each context of the input map with the bindings that are in force, the usual ones included, and
/// the name of every control.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DescribeInput {}

impl OnProject for DescribeInput {
    fn run(self, project: &mut Workspace, _: &Caller) -> Answer {
        let (usual, written) = (InputMap::usual(), project.project()?.input.unwrap_or(json!({})));
        InputMap::from_json(&written)
            .map_err(|fault| trefoil_core::Diagnostic::from(fault).in_file("project.json"))?;
        let context = |name: &String| {
            let (usual, written) = (&usual[name], &written[name]);
            let actions = names(&usual["actions"], &written["actions"]).map(|name| {
                let [usual, written] = [usual, written].map(|it| it["actions"].get(name));
                json!({
                    "name": name, "bindings": written.or(usual),
                    "isUsual": usual.is_some(), "isWritten": written.is_some(),
                })
            });
            json!({
                "name": name, "isUsual": !usual.is_null(), "actions": Value::from_iter(actions),
                "blocks": written["blocks"] == true, "pointer": written["pointer"] == true,
            })
        };
        let contexts = Value::from_iter(names(&usual, &written).map(context));
        Ok(Reply::new().field("contexts", contexts).field("controls", InputMap::controls()))
    }
}

/// The keys of `usual`, and then those that only `written` has.
fn names<'a>(usual: &'a Value, written: &'a Value) -> impl Iterator<Item = &'a String> {
    let keys = |value: &'a Value| value.as_object().into_iter().flat_map(|it| it.keys());
    keys(usual).chain(keys(written).filter(move |name| usual.get(name).is_none()))
}
