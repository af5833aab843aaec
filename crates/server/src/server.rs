//! The thread that listens.

use std::borrow::Cow;
use std::net::{SocketAddr, TcpListener};
use std::{io, thread};

use axum::serve::ListenerExt;
use axum::{Router, middleware};
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use crate::{Feed, Reach, guard, routes};

/// Gives a file of the web bundle by its name, which may be any text from a request.
pub type Bundle = fn(&str) -> Option<Cow<'static, [u8]>>;

/// A running server. Dropping it closes its port and its connections.
pub struct Server {
    address: SocketAddr,
    runtime: Handle,
    _running: oneshot::Sender<()>,
}

impl Server {
    /// Serves `feed` and `bundle` on a thread of its own. Do not call it from an async task.
    pub fn start(
        listener: TcpListener,
        feed: Feed,
        bundle: Bundle,
        reach: Reach,
    ) -> io::Result<Self> {
        Self::with_routes(listener, routes::router(feed, bundle), reach)
    }

    /// Serves any `routes` in the same way, to their own page alone.
    pub fn with_routes(listener: TcpListener, routes: Router, reach: Reach) -> io::Result<Self> {
        let address = listener.local_addr()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let guard = middleware::from_fn_with_state((address, reach), guard::admit);
        // A short message would wait up to 40 ms for the one before it to be acknowledged.
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        runtime.spawn(axum::serve(listener, routes.layer(guard)).into_future());
        let handle = runtime.handle().clone();
        let (_running, dropped) = oneshot::channel();
        thread::Builder::new().name("server".into()).spawn(move || runtime.block_on(dropped))?;
        Ok(Self { address, runtime: handle, _running })
    }

    /// Runs `task` on the server's thread, for as long as the server lasts.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.runtime.spawn(task);
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}
