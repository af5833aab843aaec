//! `trefoil play`: serves the game, and rebuilds it whenever the project changes.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::mpsc;

use clap::Args;
use trefoil_server::{Publisher, Reach, Server};

use crate::listen::{self, Place};
use crate::report::Outcome;
use crate::{embedded, terminal};

const USUAL_PORT: u16 = 7333;

/// The command's options.
#[derive(Args)]
pub struct Play {
    /// The project's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// The level to start in, in place of the project's start level
    #[arg(long, value_name = "PATH")]
    level: Option<String>,
    /// The port to listen on; 0 picks a free one [default: 7333, or a free one if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// The address to listen on; with 0.0.0.0, anyone on the network can load the game
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Play {
    /// Serves until the process is stopped. A broken project is shown in the page and is no reason
    /// to stop: the next save may mend it.
    pub fn run(&self, json: bool) -> Outcome {
        embedded::require("index.html")?;
        let sdk = embedded::sdk()?;
        trefoil_workspace::Folder::project(&self.dir)?;
        embedded::write_three_types(&self.dir);
        // Watching starts before the first build, so no save can fall between the two.
        let (changed, changes) = mpsc::channel();
        let _watcher = trefoil_workspace::watch(&self.dir, move || {
            let _ = changed.send(());
        })?;

        let mut publisher = Publisher::default();
        let serve =
            |port| Server::start(port, publisher.feed(), embedded::bundle_file, Reach::Anywhere);
        let place = Place { host: self.host, port: self.port, usual_port: USUAL_PORT };
        let server = place.listen().and_then(serve).map_err(|error| place.failed(&error))?;
        listen::announce(server.address(), json, self.no_open);

        // Nothing is said twice: output that goes to a log in the project is itself a change.
        let mut said = BTreeSet::new();
        loop {
            let build = trefoil_workspace::build(&self.dir, &sdk, self.level.as_deref());
            let unsaid = build.diagnostics.iter().filter(|&found| !said.contains(found));
            terminal::diagnose(&self.dir, &unsaid.cloned().collect::<Vec<_>>());
            said = build.diagnostics.iter().cloned().collect();
            if let Some(news) = publisher.publish(build) {
                terminal::note(news);
            }
            changes.recv().expect("the watcher lasts as long as this loop");
            // Saves made during a long build need one more build between them, not one each.
            changes.try_iter().for_each(drop);
        }
    }
}
