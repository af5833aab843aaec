//! Keeps other web pages away from the server.
//!
//! Any site that the user visits can send requests to this port. `Host` stops one that points its
//! own name at this machine, `Origin` stops its scripts, and `Sec-Fetch-Site` stops its tags, which
//! send no `Origin`.

use std::net::{IpAddr, SocketAddr};

use axum::extract::{Request, State};
use axum::http::header::{CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// What the server's page may connect to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Whatever any web page may.
    Anywhere,
    /// This server alone. It opens no frame, window or dialogue either, and downloads nothing.
    OwnServer,
}

const OWN_SERVER_ONLY: &str = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; \
                               frame-src 'none'; object-src 'none'; form-action 'none'; \
                               sandbox allow-scripts allow-same-origin";

/// Passes on the requests of the server's own page, and refuses the rest with 403.
pub async fn admit(
    State((own, reach)): State<(SocketAddr, Reach)>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match check(own, &request) {
        Ok(()) => next.run(request).await,
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    };
    let headers = response.headers_mut();
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert("cross-origin-resource-policy", HeaderValue::from_static("same-origin"));
    if reach == Reach::OwnServer {
        headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(OWN_SERVER_ONLY));
    }
    response
}

fn check(own: SocketAddr, request: &Request) -> Result<(), &'static str> {
    let all = |name: &str| request.headers().get_all(name).iter();
    let mut hosts = all(HOST.as_str()).map(HeaderValue::to_str);
    let host = match (hosts.next(), hosts.next()) {
        (Some(Ok(host)), None) if is_own_host(own, host) => host,
        _ => return Err("Refused: use the address that `trefoil` printed.\n"),
    };

    let origin = format!("http://{host}");
    let own_origin = all(ORIGIN.as_str()).all(|value| *value == origin);
    let own_site = all("sec-fetch-site").all(|value| value == "same-origin" || value == "none");
    // A link to the game may be followed from anywhere: the linking page cannot read the result.
    let link = request.uri().path() == "/" && all("sec-fetch-dest").any(|dest| dest == "document");
    if own_origin && (own_site || link) {
        Ok(())
    } else {
        Err("Refused: this server answers only its own page.\n")
    }
}

/// Whether `host` names this server in a way that no DNS record can imitate.
fn is_own_host(own: SocketAddr, host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    if host.contains('@') || authority.port_u16().unwrap_or(80) != own.port() {
        return false;
    }
    match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address == own.ip() || own.ip().is_unspecified(),
        Err(_) => authority.host().eq_ignore_ascii_case("localhost"),
    }
}
