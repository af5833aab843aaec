//! `trefoil edit`: serves the editor.

use std::net::Ipv4Addr;
use std::path::PathBuf;

use clap::Args;
use trefoil_editor::Editor;
use trefoil_operations::Access;
use trefoil_workspace::{Folder, Home};

use crate::listen::{self, Place};
use crate::report::Outcome;
use crate::{embedded, terminal};

const USUAL_PORT: u16 = 7334;

/// The command's options.
#[derive(Args)]
pub struct Edit {
    /// The project's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// The level or prefab to show first, in place of the project's start level
    #[arg(long, value_name = "PATH")]
    level: Option<String>,
    /// The port to listen on; 0 picks a free one [default: 7334, or a free one if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Edit {
    /// Serves until the process is stopped. A broken project opens too, so that it can be mended.
    pub fn run(&self, json: bool) -> Outcome {
        embedded::require("editor.html")?;
        let (sdk, folder) = (embedded::sdk()?, Folder::project(&self.dir)?);
        let level = self.level.as_deref().map(|typed| folder.scene(typed)).transpose()?;
        // Whoever reaches the editor can change the project, so it has no `--host`.
        let place =
            Place { host: Ipv4Addr::LOCALHOST.into(), port: self.port, usual_port: USUAL_PORT };
        let failed = |error| place.failed(&error);
        let listener = place.listen().map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;

        embedded::write_three_types(&self.dir);
        let home = Home::of(&self.dir)?;
        let mut access = Access::open(home.clone(), &sdk, embedded::bundle_file)?;
        // Each call looks at the files for itself, so the editor is of use without a watcher.
        let unwatched = access.watch().err();
        let editor = Editor::open(home, access, embedded::bundle_file, address, level.as_deref())?;
        let _server = editor.serve(listener).map_err(failed)?;
        listen::announce(address, json, self.no_open);
        unwatched.inspect(|error| terminal::note(&error.to_string()));
        terminal::note("Every change is saved as it is made; press Ctrl+C to stop");
        editor.run()
    }
}
