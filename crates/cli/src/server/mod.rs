//! The local server behind `trefoil play`.
//!
//! It answers only its own page, and only with the web bundle and what the last build left in
//! memory. No part of a request is ever used as a path on disk.

mod addons;
mod guard;
mod live;
mod routes;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::thread;

use axum::middleware;

pub use live::{Feed, Publisher};

/// Serves `feed` on a thread of its own for the rest of the process, and returns the address.
pub fn start(listener: TcpListener, feed: Feed) -> io::Result<SocketAddr> {
    let address = listener.local_addr()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    let app = routes::router(feed).layer(middleware::from_fn_with_state(address, guard::admit));
    let serve = move || runtime.block_on(async { axum::serve(listener, app).await });
    thread::Builder::new().name("server".into()).spawn(serve)?;
    Ok(address)
}
