//! `trefoil publish`: the game as a folder for any static host.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use trefoil_publish::{Archive, Destination, Engine, Form, Request, Size, Sizes};
use trefoil_workspace::Folder;

use crate::embedded;
use crate::report::{Outcome, Report};
use crate::terminal::count;
use crate::text::grouped;

/// The command's options.
#[derive(Args)]
pub struct Publish {
    /// The project's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// The folder to write: a new one, an empty one, or an earlier publication
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Let players install the game, and start it offline
    #[arg(long)]
    pwa: bool,
    /// Also write the folder as a zip, as itch.io takes it
    #[arg(long, value_name = "FILE")]
    zip: Option<PathBuf>,
    /// Write only the game's data, for an app that has @trefoil/runtime
    #[arg(long, conflicts_with = "pwa")]
    data_only: bool,
    /// Which build of the engine to ship
    #[arg(long, value_enum, default_value_t = Build::Auto)]
    engine: Build,
}

#[derive(Clone, Copy, ValueEnum)]
enum Build {
    /// The small one, unless a level is heavy
    Auto,
    /// For a short download
    Small,
    /// For a short tick
    Fast,
}

impl Publish {
    /// Writes nothing unless the game is sound, and may be published.
    pub fn run(&self) -> Outcome {
        // It draws on stderr, and only if that is a terminal.
        let spinner = ProgressBar::new_spinner();
        spinner.enable_steady_tick(Duration::from_millis(120));
        let outcome = self.publish(&|step| spinner.set_message(step));
        spinner.finish_and_clear();
        outcome
    }

    fn publish(&self, progress: &(dyn Fn(&'static str) + Sync)) -> Outcome {
        let (project, sdk) = (Folder::project(&self.dir)?, embedded::sdk()?);
        let root = project.root();
        let destination = Destination::claim(root, &self.out)?;
        let archive = self.zip.as_deref().map(Archive::claim).transpose()?;
        let form = match (self.data_only, self.pwa) {
            (true, _) => Form::Data,
            (false, true) => Form::Pwa,
            (false, false) => Form::Site,
        };
        let engine = match self.engine {
            Build::Auto => None,
            Build::Small => Some(Engine::Small),
            Build::Fast => Some(Engine::Fast),
        };
        let bundle = embedded::bundle_file;
        let prepared = Request { root, sdk: &sdk, bundle, form, engine, progress }.prepare();
        let mut diagnostics = prepared.diagnostics;
        let Some(site) = prepared.site else {
            return Err(Report::from(diagnostics).line("Nothing was published."));
        };

        progress("Writing");
        let changes = destination.write(&site)?;
        progress("Zipping");
        let zipped = archive.map(|it| it.write(&site, root, &mut diagnostics)).transpose()?;

        let sizes = site.sizes();
        let (out, files) = (self.out.display().to_string(), count(sizes.total.files, "file"));
        let (written, removed) = (changes.written, changes.removed);
        let build = if site.engine == Engine::Small { "small" } else { "fast" };
        let mut report = Report::from(diagnostics)
            .lines(table(&sizes, form))
            .line(format!("Published {files} to {out}, for the {build} engine: {written} written, {removed} removed."))
            .field("out", out)
            .field("build", site.engine)
            .fields(sizes)
            .fields(changes)
            .field("assets", prepared.origins);
        if let Some((file, bytes)) = self.zip.as_ref().zip(zipped) {
            report = report
                .line(format!("Zipped them as {}, of {}.", file.display(), kilobytes(bytes)))
                .field("zip", file.to_string_lossy())
                .field("zipBytes", bytes);
        }
        Ok(report)
    }
}

fn table(sizes: &Sizes, form: Form) -> Vec<String> {
    let line = |name: &str, files: &str, all: &str, first: &str| {
        format!("{name:10} {files:>6} {all:>12} {first:>12}")
    };
    let row = |name: &str, size: &Size| {
        let first = Some(size.first_frame_bytes).filter(|&bytes| bytes > 0).map(kilobytes);
        line(name, &grouped(size.files), &kilobytes(size.bytes), &first.unwrap_or_default())
    };
    let first = if form == Form::Data { "at the start" } else { "first frame" };
    let parts = sizes.parts.iter().map(|(part, size)| row(part.name(), size));
    [line("", "files", "size", first)]
        .into_iter()
        .chain(parts)
        .chain([row("in all", &sizes.total)])
        .collect()
}

fn kilobytes(bytes: usize) -> String {
    format!("{} kB", grouped(bytes.div_ceil(1000)))
}
