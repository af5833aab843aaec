//! What each address of a game's server answers.

use std::convert::Infallible;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use futures_util::StreamExt;

use crate::{Bundle, Feed, files};

/// Every route of the server.
pub fn router(feed: Feed, bundle: Bundle) -> Router {
    files::routes(bundle, "index.html")
        .route("/game.json", get(game))
        .route("/code.json", get(code))
        .route("/view/{edition}/{*path}", get(view))
        .route("/cooked/{name}", get(cooked))
        .route("/events", get(events))
        .with_state(feed)
}

async fn game(State(feed): State<Feed>) -> Response {
    let (status, json) = match feed.latest().await.game.clone() {
        Ok(game) => (StatusCode::OK, game),
        Err(diagnostics) => (StatusCode::UNPROCESSABLE_ENTITY, diagnostics),
    };
    let headers = [(CONTENT_TYPE, "application/json"), (CACHE_CONTROL, "no-store")];
    (status, headers, json).into_response()
}

async fn code(State(feed): State<Feed>) -> Response {
    let headers = [(CONTENT_TYPE, "application/json"), (CACHE_CONTROL, "no-store")];
    (headers, feed.latest().await.code.to_json().to_string()).into_response()
}

async fn view(
    State(feed): State<Feed>,
    Path((_edition, path)): Path<(String, String)>,
) -> Response {
    files::view(&feed.latest().await.code.views, &path)
}

async fn cooked(State(feed): State<Feed>, Path(name): Path<String>) -> Response {
    let latest = feed.latest().await;
    files::cooked(&name, |hash| latest.cooked.get(&hash).cloned())
}

async fn events(State(feed): State<Feed>) -> Response {
    let events = feed.events().map(|json| Ok::<_, Infallible>(Event::default().data(json)));
    Sse::new(events).keep_alive(KeepAlive::default()).into_response()
}
