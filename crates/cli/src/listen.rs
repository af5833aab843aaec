//! What the commands that serve a page share: finding a port, and saying where the page is.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use serde_json::json;
use trefoil_core::Diagnostic;

use crate::terminal;

/// Where a server is to listen.
pub struct Place {
    pub host: IpAddr,
    /// The port that was asked for.
    pub port: Option<u16>,
    /// Fixed, so that a tab left open finds the server again after a restart.
    pub usual_port: u16,
}

impl Place {
    /// Takes the port that was asked for, or else the usual one, or else a free one.
    pub fn listen(&self) -> io::Result<TcpListener> {
        TcpListener::bind(self.wanted()).or_else(|error| match (self.port, error.kind()) {
            // Windows reserves ranges of ports, and denies them.
            (None, ErrorKind::AddrInUse | ErrorKind::PermissionDenied) => {
                TcpListener::bind((self.host, 0))
            }
            _ => Err(error),
        })
    }

    /// Why the server could not start.
    pub fn failed(&self, error: &io::Error) -> Diagnostic {
        let cause = format!("Cannot listen on {}: {error}.", self.wanted());
        Diagnostic::error("T0705", cause, "Choose another `--port`; `--port 0` picks a free one.")
    }

    fn wanted(&self) -> SocketAddr {
        SocketAddr::new(self.host, self.port.unwrap_or(self.usual_port))
    }
}

/// Prints the URL of a server that listens on `address`, and opens it unless told not to.
pub fn announce(address: SocketAddr, json: bool, no_open: bool) {
    let url = url(address);
    terminal::say(&if json { json!({ "url": url }).to_string() } else { url.clone() });
    if !no_open && open::that_detached(&url).is_err() {
        terminal::note("No browser could be started; open that address in one.");
    }
}

/// Where this machine's browser finds a server that listens on `address`.
fn url(mut address: SocketAddr) -> String {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    format!("http://{address}/")
}
