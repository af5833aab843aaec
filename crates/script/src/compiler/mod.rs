//! From a project's TypeScript files to one bundle that behaves alike in V8 and QuickJS.
//!
//! Each file is checked and stripped of its types, then instrumented and linked. The bundle is
//! run once, with no game, to learn what it declares. Types are not checked.

mod declare;
mod edits;
mod instrument;
mod kept;
mod link;
mod module;
mod rules;
mod source;
mod state;
mod strip;

use std::thread;

use trefoil_core::Diagnostic;
use trefoil_engine::Scripts;

use module::Module;
use source::Source;

/// The passes recurse over the syntax tree, and a long chain of operators is a deep tree. Pages of
/// a stack that are never touched cost nothing.
const STACK_BYTES: usize = 256 << 20;

/// Compiles `sources`, each a path in the project and its text. Files under `scripts/view/` and
/// declaration files are left out. With no scripts, `sdk` is not used.
pub fn compile(sdk: &str, sources: &[(String, String)]) -> Result<Scripts, Vec<Diagnostic>> {
    let mut sources: Vec<Source> = sources
        .iter()
        .filter(|(path, _)| !path.starts_with("scripts/view/") && !path.ends_with(".d.ts"))
        .map(|(path, text)| Source::new(path, text))
        .collect();
    if sources.is_empty() {
        return Ok(Scripts::default());
    }
    sources.sort_by_key(|source| source.path);
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("script compiler".to_owned());
        let worker = builder.stack_size(STACK_BYTES).spawn_scoped(scope, || build(sdk, &sources));
        let worker = worker.map_err(|error| {
            let cause = format!("The script compiler cannot start: {error}.");
            vec![Diagnostic::error("T0317", cause, "Free some memory and try again.")]
        })?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn build(sdk: &str, sources: &[Source]) -> Result<Scripts, Vec<Diagnostic>> {
    let (mut modules, mut problems) = (Vec::new(), Vec::new());
    for &source in sources {
        match Module::compile(source) {
            Ok(module) => modules.push(module),
            Err(found) => problems.extend(found),
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    declare::declare(sdk, link::link(&modules)?).map_err(|problem| vec![problem])
}
