//! Finds the TypeScript compiler and starts it. Never installs or downloads one.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use trefoil_core::Diagnostic;

use super::code;
use super::output::Output;
use crate::process::{self, Ended};

const NAMES: &[&str] = if cfg!(windows) { &["tsc.exe", "tsc.cmd"] } else { &["tsc"] };

/// How long one run may take, unless `TREFOIL_TSC_SECONDS` says otherwise.
const SECONDS: u64 = 120;

/// The first version that knows the target `es2023`.
const OLDEST: (u32, u32) = (5, 5);

const INSTALL: &str = "Install it with `npm install -g typescript`, or with \
    `npm install -D typescript` in the project; or set TREFOIL_TSC to the path of a tsc.";

/// A compiler, the project that it works in, and the flag that cancels its runs.
pub(super) struct Compiler<'a> {
    program: PathBuf,
    root: &'a Path,
    stop: &'a AtomicBool,
}

impl<'a> Compiler<'a> {
    /// The one in `TREFOIL_TSC`, or else the nearest in a `node_modules`, or else on the `PATH`.
    pub fn find(root: &'a Path, stop: &'a AtomicBool) -> Result<Self, Diagnostic> {
        let missing = |cause: String| Diagnostic::error(code::NO_COMPILER, cause, INSTALL);
        if let Some(named) = env::var_os("TREFOIL_TSC").filter(|it| !it.is_empty()) {
            let program = path::absolute(&named).ok().filter(|it| it.is_file());
            return program.map(|program| Self { program, root, stop }).ok_or_else(|| {
                let named = named.display();
                missing(format!(
                    "Types were not checked: TREFOIL_TSC is {named}, which is no file."
                ))
            });
        }
        let near = root.ancestors().map(|dir| dir.join("node_modules").join(".bin"));
        let path = env::var_os("PATH").unwrap_or_default();
        // A relative entry would start whatever the project holds under that name.
        let folders = near.chain(env::split_paths(&path).filter(|dir| dir.is_absolute()));
        let mut programs = folders.flat_map(|dir| NAMES.iter().map(move |name| dir.join(name)));
        programs.find(|it| it.is_file()).map(|program| Self { program, root, stop }).ok_or_else(
            || missing("Types were not checked: the TypeScript compiler is not installed.".into()),
        )
    }

    /// Such as `5.9.3`.
    pub fn version(&self) -> Result<String, Diagnostic> {
        let Ended { status, stdout, stderr } = self.run(&["--version"])?;
        let version = stdout.trim().strip_prefix("Version ").filter(|_| status.success());
        let numbers = version.and_then(|version| {
            let mut numbers = version.split('.').map(str::parse);
            Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
        });
        match version.zip(numbers) {
            Some((version, numbers)) if numbers >= OLDEST => Ok(version.to_owned()),
            Some((version, _)) => {
                let (major, minor) = OLDEST;
                let what = format!("is version {version}, and {major}.{minor} or later is needed");
                Err(self.failed(&what, INSTALL))
            }
            None => {
                // It has read no file of the project, so its words can be passed on.
                let said = stderr.lines().chain(stdout.lines()).find(|it| !it.trim().is_empty());
                let said: String = said.unwrap_or_default().trim().chars().take(200).collect();
                let what = format!("does not give its version ({status}): it says {said:?}");
                Err(self.failed(&what, &format!("It may need Node.js on the PATH. {INSTALL}")))
            }
        }
    }

    /// Checks the files of one configuration.
    pub fn check(&self, configuration: &str) -> Result<Output, Diagnostic> {
        let ended = self.run(&["--project", configuration, "--pretty", "false", "--listFiles"])?;
        Output::read(&ended).ok_or_else(|| {
            // What it printed is left out, since nothing shows which files that came from.
            let what =
                format!("crashed, or printed something that is no report ({})", ended.status);
            self.failed(&what, &format!("Run `tsc --project {configuration}` to see why."))
        })
    }

    fn run(&self, arguments: &[&str]) -> Result<Ended, Diagnostic> {
        let chosen = env::var("TREFOIL_TSC_SECONDS").ok().and_then(|it| it.parse().ok());
        let seconds = chosen.unwrap_or(SECONDS);
        let mut command = Command::new(&self.program);
        command.args(arguments).current_dir(self.root);
        match process::run(command, Duration::from_secs(seconds), self.stop) {
            Ok(Some(ended)) => Ok(ended),
            Ok(None) if self.stop.load(Ordering::Relaxed) => Err(Diagnostic::error(
                code::CANCELLED,
                "The type check was cancelled, so nothing is known of the types.",
                "Check them again.",
            )),
            Ok(None) => Err(Diagnostic::error(
                code::TOO_SLOW,
                format!("The TypeScript compiler was stopped after {seconds} s."),
                "Simplify the types that were last changed, or raise TREFOIL_TSC_SECONDS.",
            )),
            Err(error) => Err(self.failed(&format!("cannot be run: {error}"), INSTALL)),
        }
    }

    fn failed(&self, what: &str, remedy: &str) -> Diagnostic {
        let cause = format!("The TypeScript compiler, {}, {what}.", self.program.display());
        Diagnostic::error(code::COMPILER_FAILED, cause, remedy)
    }
}
