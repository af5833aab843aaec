//! Puts the parts together.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use axum::extract::{Path, State};
use axum::http::HeaderValue;
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::middleware::map_response;
use axum::response::Response;
use axum::routing::{get, put};
use serde_json::json;
use trefoil_core::Diagnostic;
use trefoil_operations::{Access, Follower};
use trefoil_server::{Bundle, Reach, Server, files};
use trefoil_workspace::Home;

use crate::calls::{self, Call};
use crate::protocol::members;
use crate::shelf::Shelf;
use crate::supply::Supply;
use crate::tabs::Tabs;
use crate::uploads::{self, Uploads};
use crate::{news, parcels, published, socket};

/// A project that is open for the editor.
pub struct Editor {
    access: Access,
    follower: Follower,
    bundle: Bundle,
    shared: Arc<Shared>,
}

/// What the routes work with.
pub(crate) struct Shared {
    pub key: String,
    pub root: PathBuf,
    pub tabs: Arc<Tabs>,
    pub calls: Sender<Call>,
    pub supply: Supply,
    pub uploads: Uploads,
    pub shelf: Arc<Shelf>,
}

impl Editor {
    /// Opens the project of `home`, as its owner if it has none, to be served at `address`. A new
    /// tab shows `level`, or else the start level. The project's files may well be broken.
    pub fn open(
        home: Home,
        mut access: Access,
        bundle: Bundle,
        address: SocketAddr,
        level: Option<&str>,
    ) -> Result<Self, Diagnostic> {
        let key = home.key();
        // These stand in for as long as `project.json` cannot be read.
        let name = home.project().file_name().unwrap_or_default().to_string_lossy();
        let state = json!({ "key": key, "name": name, "startLevel": "", "firstLevel": level, "problems": [] });
        let (tabs, shelf) = (Arc::new(Tabs::new(members(state))), Arc::default());
        let shared = Shared {
            key,
            root: home.project().to_owned(),
            uploads: Uploads::open(&home.folder("uploads")?, address.port()),
            calls: calls::start(access.clone(), Arc::clone(&tabs)),
            supply: Supply::start(home.project(), access.clone(), &tabs, &shelf),
            tabs,
            shelf,
        };
        let mut follower = access.follow()?;
        // The first tab is greeted with the whole state.
        if let Some(opening) = follower.next() {
            news::pass_on(opening, &shared.tabs, &shared.supply);
        }
        Ok(Self { access, follower, bundle, shared: Arc::new(shared) })
    }

    /// Answers tabs, on a thread of its own, for as long as the server is kept.
    pub fn serve(&self, listener: TcpListener) -> io::Result<Server> {
        let router = files::routes(self.bundle, "editor.html")
            .route("/socket", get(socket::connect))
            .route("/upload", put(uploads::receive))
            .route("/view/{edition}/{*path}", get(view))
            .route("/cooked/{name}", get(cooked))
            .route("/parcel/{hashes}", get(parcels::send))
            .route("/published/", get(published::page))
            .route("/published/{*path}", get(published::file))
            .route("/published.zip", get(published::archive))
            .layer(map_response(isolate))
            .with_state(Arc::clone(&self.shared));
        let server = Server::with_routes(listener, router, Reach::Anywhere)?;
        for tab in self.shared.uploads.tabs() {
            let shared = Arc::clone(&self.shared);
            server.spawn(async move { shared.uploads.forget_later(&tab, &shared.tabs).await });
        }
        Ok(server)
    }

    /// Keeps the tabs in step until the process ends.
    pub fn run(self) -> ! {
        let Shared { tabs, supply, .. } = &*self.shared;
        self.follower.for_each(|it| news::pass_on(it, tabs, supply));
        news::relay(self.access, tabs, supply)
    }
}

/// No other page may frame the editor, to lure clicks onto it, or keep a hold on its window.
async fn isolate(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static("frame-ancestors 'none'"));
    headers.insert("cross-origin-opener-policy", HeaderValue::from_static("same-origin"));
    response
}

async fn view(
    State(shared): State<Arc<Shared>>,
    Path((_edition, path)): Path<(String, String)>,
) -> Response {
    files::view(&shared.shelf.views(), &path)
}

async fn cooked(State(shared): State<Arc<Shared>>, Path(name): Path<String>) -> Response {
    files::cooked(&name, |hash| shared.shelf.get(hash))
}
