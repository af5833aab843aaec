//! Checks the types of a project's scripts and tests with the user's own TypeScript compiler.
//!
//! Only generated configurations are used, and the compiler is not started on code that names a
//! file outside the project. Whatever cannot be shown to have passed has not passed.

mod compiler;
mod fence;
mod manifest;
mod output;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::thread;

use serde::Serialize;
use trefoil_core::Diagnostic;

use self::compiler::Compiler;
use self::output::Output;
use crate::folder::Folder;
use crate::generated;
use crate::scripts::Compiled;

/// The diagnostic codes of type checking. A code never changes its meaning.
mod code {
    /// The compiler found a mistake.
    pub const TYPE_ERROR: &str = "T1320";
    /// There is no compiler.
    pub const NO_COMPILER: &str = "T1321";
    /// The compiler did not start, crashed, or printed something else than a report.
    pub const COMPILER_FAILED: &str = "T1322";
    /// The compiler ran out of time.
    pub const TOO_SLOW: &str = "T1323";
    /// Code names a file that is not the project's to read.
    pub const OUT_OF_BOUNDS: &str = "T1324";
    /// The generated configuration cannot be written.
    pub const NO_TYPES: &str = "T1325";
    /// The scripts do not load, so the types of their schemas may be old.
    pub const OLD_TYPES: &str = "T1326";
    /// The compiler passed over a file, or there are too many.
    pub const UNCHECKED: &str = "T1327";
    /// The caller stopped the check.
    pub const CANCELLED: &str = "T1328";
}

/// Each generated configuration, and the folder without whose files it has nothing to check.
/// Tests are part of the first.
const CONFIGURATIONS: [(&str, &str); 2] = [("tsconfig.json", ""), ("view.json", "scripts/view/")];

/// How type checking went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename_all = "camelCase")]
pub enum TypeCheck {
    /// The compiler went through every file.
    Ran {
        /// Its version, such as `5.9.3`.
        version: String,
        /// What it found.
        diagnostics: Vec<Diagnostic>,
    },
    /// There is no compiler, so nothing is known of the types.
    Missing {
        /// Says how to get one.
        diagnostic: Diagnostic,
    },
    /// A file was refused before the compiler started, or the compiler failed or was cancelled.
    Stopped {
        /// Why. At least one is an error.
        diagnostics: Vec<Diagnostic>,
    },
}

impl TypeCheck {
    /// Every error and warning, however it went.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Ran { diagnostics, .. } | Self::Stopped { diagnostics } => diagnostics,
            Self::Missing { diagnostic } => std::slice::from_ref(diagnostic),
        }
    }

    /// Whether the compiler ran and found no error.
    pub fn passed(&self) -> bool {
        matches!(self, Self::Ran { .. }) && !self.diagnostics().iter().any(Diagnostic::is_error)
    }
}

/// Renews `.trefoil/types`, and checks the scripts, view scripts and tests of the project in `dir`.
/// Call [`write_three_types`](crate::write_three_types) first.
pub fn typecheck(dir: &Path, sdk: &str) -> TypeCheck {
    typecheck_until(dir, sdk, &AtomicBool::new(false))
}

/// Like [`typecheck`], but ends the compiler as soon as `stop` is true, and is then `Stopped`.
pub fn typecheck_until(dir: &Path, sdk: &str, stop: &AtomicBool) -> TypeCheck {
    attempt(dir, sdk, stop).unwrap_or_else(|diagnostics| TypeCheck::Stopped { diagnostics })
}

fn attempt(dir: &Path, sdk: &str, stop: &AtomicBool) -> Result<TypeCheck, Vec<Diagnostic>> {
    let folder = Folder::project(dir).map_err(|error| vec![error])?;
    let root = folder.root();
    let compiled = Compiled::new(&folder, sdk);
    compiled.write_types(root);
    let compiler = match Compiler::find(root, stop) {
        Ok(compiler) => compiler,
        Err(diagnostic) => return Ok(TypeCheck::Missing { diagnostic }),
    };
    let sources = fence::vet(&folder)?;
    let configurations = configure(root, &compiled, &sources).map_err(|error| vec![error])?;

    let (version, outputs) = thread::scope(|scope| {
        let compiler = &compiler;
        let start = |path| scope.spawn(move || compiler.check(path));
        let runs: Vec<_> = configurations.iter().map(String::as_str).map(start).collect();
        let version = compiler.version();
        let ends = runs.into_iter().map(|run| run.join());
        let ends = ends.map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        (version, ends.collect::<Result<Vec<_>, _>>())
    });
    let version = version.map_err(|error| vec![error])?;
    let outputs = outputs.map_err(|error| vec![error])?;
    let mut diagnostics = Output::merge(outputs, root, &sources).map_err(|error| vec![error])?;
    if let Err(errors) = &compiled.scripts {
        let code = errors.first().map_or("", |error| &error.code);
        let cause = format!(
            "The scripts do not load ({code}), so the types of their own schemas may be out of date."
        );
        let remedy = "Mend what `trefoil check` reports, and check the types again.";
        diagnostics.push(Diagnostic::warning(code::OLD_TYPES, cause, remedy));
    }
    Ok(TypeCheck::Ran { version, diagnostics })
}

/// The paths of the configurations that have work. Each is written and read back, since a file
/// that someone else has put there could turn the checks off.
fn configure(
    root: &Path,
    compiled: &Compiled,
    files: &[String],
) -> Result<Vec<String>, Diagnostic> {
    let unwritten = |what: &str| {
        let cause = format!("Types cannot be checked: .trefoil/types/{what} could not be written.");
        Diagnostic::error(code::NO_TYPES, cause, "Delete .trefoil, and check its permissions.")
    };
    let mut paths = Vec::new();
    for (name, text) in trefoil_script::types(&compiled.registry) {
        let path = format!("types/{name}");
        // These are kept from the last scripts that loaded.
        let is_kept = compiled.scripts.is_err() && name == "trefoil.d.ts";
        if !is_kept {
            generated::write(root, &path, text.as_bytes());
        }
        if !generated::read(root, &path).is_some_and(|it| is_kept || it == text.as_bytes()) {
            return Err(unwritten(&name));
        }
        let has_work = |top: &str| top.is_empty() || files.iter().any(|it| it.starts_with(top));
        if CONFIGURATIONS.iter().any(|&(known, top)| known == name && has_work(top)) {
            paths.push(format!(".trefoil/{path}"));
        }
    }
    // Without them every vector would be `any`, and would pass.
    generated::read(root, "types/three/stamp").map(|_| paths).ok_or_else(|| unwritten("three"))
}
