//! Carries out the tabs' calls.
//!
//! All go through one queue, so changes are made in the order of their calls. An operation that
//! needs the owner little or not at all is handed on from there to a thread for its family, such as `build_…`
//! or `git_…`: it sees every edit that was sent before it, and holds up none that come after.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use serde_json::{Value, json};
use trefoil_operations::{Access, OPERATIONS, Session};
use trefoil_workspace::Caller;

use crate::protocol::Request;
use crate::tabs::{Tabs, Ticket};
use crate::threads::{survive, worker};

/// What the journal calls whoever uses the editor.
const AUTHOR: &str = "editor";
/// An operation may make calls of its own, whose numbers must not be those of the tab's next.
const NUMBERS_A_CALL: u64 = 1 << 20;

pub struct Call {
    caller: Caller,
    request: Request,
    ticket: Ticket,
}

impl Call {
    /// A call of the page that calls itself `tab`, and that was opened at `since`.
    pub fn new(tab: &str, since: u64, request: Request, ticket: Ticket) -> Self {
        let mut caller = Caller::resume(AUTHOR, tab, since);
        caller.call = u64::from(request.id) * NUMBERS_A_CALL;
        let path = request.args.get("path").and_then(|path| Some(path.as_str()?.to_owned()));
        caller.saw = path.zip(request.saw.as_ref().and_then(|it| u64::from_str_radix(it, 16).ok()));
        Self { caller, request, ticket }
    }
}

/// Starts the threads, and gives their queue.
pub fn start(access: Access, tabs: Arc<Tabs>) -> Sender<Call> {
    worker("calls", move |calls| {
        let mut session = open(access.clone());
        let mut families = BTreeMap::new();
        for call in calls {
            match family_of(&call) {
                Some(family) => {
                    let start = || start_family(family, access.clone(), Arc::clone(&tabs));
                    _ = families.entry(family).or_insert_with(start).send(call);
                }
                None => survive(|| carry_out(call, &mut session, &tabs)),
            }
        }
    })
}

fn family_of(call: &Call) -> Option<&'static str> {
    let operation = OPERATIONS.iter().find(|it| it.name == call.request.ask)?;
    operation.name.split('_').next().filter(|_| operation.works_aside())
}

fn start_family(name: &str, access: Access, tabs: Arc<Tabs>) -> Sender<Call> {
    worker(name, move |calls| {
        let mut session = open(access);
        calls.iter().for_each(|call| survive(|| carry_out(call, &mut session, &tabs)));
    })
}

fn open(access: Access) -> Session {
    access.into_session(Caller::new(AUTHOR, None))
}

fn carry_out(Call { caller, request, ticket }: Call, session: &mut Session, tabs: &Tabs) {
    let Request { ask, args, repeat, .. } = request;
    session.caller = caller;
    let is_level = |path: &Value| path.as_str().is_some_and(|it| it.ends_with(".level.json"));
    let opened = args.get("path").filter(|path| ask == "file_read" && is_level(path)).cloned();
    let call = if repeat { Session::call_again } else { Session::call };
    let answer = call(session, &ask, args.into());
    // A refusal too may be about a change that the tab has yet to hear of.
    tabs.wait_until_heard(session.latest_change().unwrap_or(0));
    match answer {
        Ok(mut reply) => {
            reply.fields.extend(reply.text.map(|text| ("text".to_owned(), text.into())));
            ticket.answer(&reply.fields);
        }
        Err(refusal) => ticket.refuse(&refusal),
    }
    // The owner parses it while the tab does. The tab finds any fault in it for itself.
    if let Some(path) = opened {
        _ = session.call("scene_prepare", json!({ "path": path }));
    }
}
