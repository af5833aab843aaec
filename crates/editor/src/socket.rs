//! A tab's WebSocket. It only reads and writes: all work is queued for other threads.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use futures_util::stream::SplitStream;
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Semaphore;
use trefoil_core::Diagnostic;

use crate::calls::Call;
use crate::code;
use crate::editor::Shared;
use crate::protocol::{MAX_MESSAGE_BYTES, Push, Request};
use crate::tabs::{Tab, Ticket};
use crate::uploads::is_name;

/// How many requests of a tab may be unanswered. Its further ones are read when there is room.
const MAX_UNANSWERED: usize = 1024;

#[derive(Deserialize)]
pub struct Page {
    /// A random name, which a page keeps for as long as it lives.
    tab: String,
    /// When it was opened, in milliseconds since 1970.
    since: u64,
}

pub async fn connect(
    State(shared): State<Arc<Shared>>,
    Query(page): Query<Page>,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !is_name(&page.tab) {
        return (StatusCode::BAD_REQUEST, "That is no name for a tab.\n").into_response();
    }
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(move |socket| converse(socket, shared, page))
}

async fn converse(socket: WebSocket, shared: Arc<Shared>, page: Page) {
    let (tab, mut outbox) = shared.tabs.join(page.tab.clone());
    let (mut sink, stream) = socket.split();
    let write = async {
        while let Some(text) = outbox.recv().await {
            sink.send(Message::Text(text)).await.ok()?;
        }
        Some(())
    };
    tokio::select! {
        // After a message has been lost, no later one may go out.
        biased;
        () = tab.cut_off.notified() => {}
        _ = write => {}
        _ = read(stream, &shared, &tab, page.since) => {}
    }
    shared.tabs.leave(&tab);
    tokio::spawn(async move { shared.uploads.forget_later(&page.tab, &shared.tabs).await });
}

async fn read(
    mut stream: SplitStream<WebSocket>,
    shared: &Shared,
    tab: &Arc<Tab>,
    since: u64,
) -> Option<()> {
    let room = Arc::new(Semaphore::new(MAX_UNANSWERED));
    loop {
        let place = Arc::clone(&room).acquire_owned().await.ok()?;
        let Message::Text(text) = stream.next().await?.ok()? else { continue };
        match serde_json::from_str::<Request>(&text) {
            Ok(request) => {
                let ticket = Ticket::new(tab, request.id, place);
                hand_on(request, ticket, shared, &tab.name, since);
            }
            Err(error) => {
                let (id, problems) = (id_in(&text), &[unreadable(&error)]);
                tab.send(Push::Refusal { id, problems }.to_text());
            }
        }
    }
}

fn hand_on(mut request: Request, ticket: Ticket, shared: &Shared, tab: &str, since: u64) {
    let mut argument = |name: &str| request.args.remove(name).unwrap_or(Value::Null);
    match request.ask.as_str() {
        "stock" => shared.supply.stock(argument("levels") != false, ticket),
        "assets" => match serde_json::from_value(argument("paths")) {
            Ok(paths) => shared.supply.assets(paths, ticket),
            Err(error) => ticket.refuse(&[unreadable(&error)]),
        },
        _ => _ = shared.calls.send(Call::new(tab, since, request, ticket)),
    }
}

/// The id of a request whose rest cannot be read, so that its caller is not left waiting.
fn id_in(text: &str) -> Option<u32> {
    text.strip_prefix("{\"id\":")?.split([',', '}']).next()?.parse().ok()
}

fn unreadable(error: &serde_json::Error) -> Diagnostic {
    let cause = format!("The editor's server cannot read the request: {error}.");
    Diagnostic::error(code::MESSAGE, cause, "If trefoil has been updated, reload the page.")
}
