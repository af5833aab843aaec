//! The engine's script bridge as QuickJS functions: `Natives` in web/sdk/src/host/native.ts.

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::{Ctx, Function, Object, Result};
use trefoil_engine::Engine;
use trefoil_engine::bridge::{LineTable, math};

use super::heap::MEMORY_LIMIT_MIB;
use super::loans::Loans;
use super::machine::evaluate;

/// What the native functions work on.
#[derive(Default)]
pub struct Lending {
    /// Present while JavaScript runs.
    pub engine: Option<Box<Engine>>,
    pub loans: Loans,
}

pub type Shared = Rc<RefCell<Lending>>;

fn with<T>(shared: &Shared, work: impl FnOnce(&mut Engine, &mut Loans) -> T) -> T {
    let Lending { engine, loans } = &mut *shared.borrow_mut();
    work(engine.as_mut().expect("scripts run only while the engine is lent"), loans)
}

/// The functions that need no game.
pub fn pure_natives<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let natives = Object::new(ctx.clone())?;
    let evaluate = |ctx: Ctx<'js>, code: String| {
        // As V8 does, take the name from a `sourceURL` comment: only the bundle has one.
        let is_bundle = code.trim_end().ends_with(LineTable::BUNDLE_NAME);
        evaluate(&ctx, &code, if is_bundle { LineTable::BUNDLE_NAME } else { "generated.js" })
    };
    natives.set("evaluate", Function::new(ctx.clone(), evaluate))?;
    natives.set("math", Function::new(ctx.clone(), math))?;
    natives.set("memoryLimit", MEMORY_LIMIT_MIB as u32)?;
    Ok(natives)
}

/// Every function of the port.
pub fn engine_natives<'js>(ctx: &Ctx<'js>, shared: Shared) -> Result<Object<'js>> {
    let natives = pure_natives(ctx)?;

    let lent = Rc::clone(&shared);
    let ask =
        move |op: u32, argument: f64| with(&lent, |engine, _| engine.script_ask(op, argument));
    natives.set("ask", Function::new(ctx.clone(), ask))?;

    let lent = Rc::clone(&shared);
    let ask_text = move |op: u32, text: String, argument: f64| {
        with(&lent, |engine, _| engine.script_ask_text(op, &text, argument))
    };
    natives.set("askText", Function::new(ctx.clone(), ask_text))?;

    let lent = Rc::clone(&shared);
    let text = move |handle: u32| with(&lent, |engine, _| engine.script_text(handle).to_owned());
    natives.set("text", Function::new(ctx.clone(), text))?;

    let lent = Rc::clone(&shared);
    let request = move |json: String| with(&lent, |engine, _| engine.script_request(&json));
    natives.set("request", Function::new(ctx.clone(), request))?;

    let region = move |ctx: Ctx<'js>, region: u32, table: u32, schema: u32| {
        with(&shared, |engine, loans| loans.lend(&ctx, engine, (region, table, schema)))
    };
    natives.set("region", Function::new(ctx.clone(), region))?;
    Ok(natives)
}
