//! Runs a bundle's modules once, with no game, to learn their schemas and systems.

use rquickjs::{Ctx, Function};
use serde::Deserialize;
use serde_json::{Value, json};
use trefoil_core::{Diagnostic, Schema, suggest};
use trefoil_engine::bridge::{Failure, LineTable, program};
use trefoil_engine::{ScriptSystem, Scripts, registry};

use super::link::Bundle;
use crate::runner::{Machine, pure_natives};

/// What `declare` in web/sdk/src/runtime/runtime.ts gives.
#[derive(Deserialize)]
struct Declarations {
    schemas: Vec<Declared>,
    systems: Vec<ScriptSystem>,
    failure: Option<Failure>,
}

#[derive(Deserialize)]
struct Declared {
    schema: Value,
    stack: String,
}

/// The one request that the SDK makes while modules load.
#[derive(Default, Deserialize)]
struct Suggest {
    name: String,
    known: Vec<String>,
}

/// Completes `bundle` with what it declares.
pub fn declare(sdk: &str, bundle: Bundle) -> Result<Scripts, Diagnostic> {
    let Bundle { code, lines, .. } = bundle;
    let program = program(&code, &registry(&[])?).to_string();
    let reply = Machine::new(sdk)?.enter(|ctx| load(&ctx, program));
    let reply = reply.map_err(|failure| failure.diagnostic(&lines))?;
    let Declarations { schemas: declared, systems, failure } =
        serde_json::from_str(&reply).map_err(unreadable)?;
    if let Some(failure) = failure {
        return Err(failure.diagnostic(&lines));
    }

    let schemas = declared.iter().map(|Declared { schema, stack }| {
        Schema::deserialize(schema).map_err(|error| lines.place(unreadable(error), stack))
    });
    let schemas: Vec<Schema> = schemas.collect::<Result<_, _>>()?;
    let admitted = registry(&schemas).map_err(|problem| {
        // The culprit is the last schema of the shortest list that is refused.
        let counts: Vec<usize> = (1..schemas.len()).collect();
        let culprit = counts.partition_point(|&count| registry(&schemas[..count]).is_ok());
        lines.place(problem, &declared[culprit].stack)
    })?;
    Ok(Scripts { code, lines, schemas: admitted.scripted().to_vec(), systems })
}

/// The names that the module "trefoil" exports.
pub fn sdk_exports(sdk: &str) -> Result<Vec<String>, Diagnostic> {
    let code = "(function ($$) { globalThis.exported = Object.keys($$.sdk); })";
    let program = program(code, &registry(&[])?).to_string();
    let names = Machine::new(sdk)?.enter(|ctx| {
        load(&ctx, program)?;
        ctx.globals().get("exported")
    });
    names.map_err(|failure| failure.diagnostic(&LineTable::default()))
}

fn load(ctx: &Ctx, program: String) -> rquickjs::Result<String> {
    let natives = pure_natives(ctx)?;
    natives.set("request", Function::new(ctx.clone(), |json: String| advise(&json)))?;
    Machine::entry(ctx, "declare")?.call((natives, program))
}

fn advise(request: &str) -> String {
    let Suggest { name, known } = serde_json::from_str(request).unwrap_or_default();
    json!({ "Ok": suggest(&name, known.iter().map(String::as_str)) }).to_string()
}

fn unreadable(error: serde_json::Error) -> Diagnostic {
    let cause = format!("A declaration has a value of the wrong type: {error}.");
    Diagnostic::error("T0307", cause, "Check it against the types of \"trefoil\" in an editor.")
}
