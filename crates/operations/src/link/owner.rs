//! The owner's side: one workspace, which its own caller, its guests and the watcher take in turn.

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;

use serde_json::Value;
use trefoil_core::Diagnostic;
use trefoil_workspace::code::RACED;
use trefoil_workspace::{Caller, Code, Ownership, Refusal, Watcher, Workspace};

use super::news::Hub;
use super::wire::{Address, Line, Message};
use crate::operation::{Handler, Operation};
use crate::reply::Answer;
use crate::session::{fault, guarded};
use crate::{code, project};

/// Parsers and the importer recurse.
const STACK_BYTES: usize = 64 << 20;
/// How often a call is worked out again when a file changes under it.
const MAX_RACES: usize = 5;

/// Empty once the owner has given the project up.
type Shared = Mutex<Option<Workspace>>;

pub struct Owner {
    shared: Arc<Shared>,
    pub address: Address,
    pub hub: Arc<Hub>,
    watcher: Mutex<Option<Watcher>>,
}

impl Owner {
    pub fn start(ownership: Ownership, sdk: Arc<str>) -> Result<Self, Diagnostic> {
        let home = ownership.home().clone();
        let (shared, hub) = (Arc::new(Mutex::new(None)), Arc::new(Hub::default()));
        // Guests are greeted at once, and their calls wait here until the project is open.
        let mut opening = lock(&shared);
        let listen = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
            let address = Address::new(listener.local_addr()?.port());
            address.write(&home)?;
            let (shared, hub, known) = (Arc::downgrade(&shared), Arc::clone(&hub), address.clone());
            thread::Builder::new().spawn(move || accept(&listener, &shared, &hub, &known))?;
            Ok(address)
        };
        let address = listen().map_err(|error: io::Error| {
            let cause = format!("Other processes cannot be given a way to the project: {error}.");
            Diagnostic::error(code::OWNER, cause, "Let trefoil listen on 127.0.0.1.")
        })?;
        let herald = Arc::clone(&hub);
        let workspace = opening.insert(Workspace::open(ownership, sdk)?);
        workspace.listen(Box::new(move |latest, bulletin| herald.announce(latest, bulletin)));
        drop(opening);
        Ok(Self { shared, address, hub, watcher: Mutex::default() })
    }

    pub fn watch(&self) -> Result<(), Diagnostic> {
        let mut watcher = self.watcher.lock().unwrap_or_else(PoisonError::into_inner);
        if watcher.is_some() {
            return Ok(());
        }
        let (root, shared) = (self.with(|it| it.root().to_owned()), Arc::downgrade(&self.shared));
        let refresh = move || {
            let Some(shared) = shared.upgrade() else { return };
            let refresh = || lock(&shared).as_mut().map(Workspace::refresh_all);
            thread::scope(|scope| _ = deep().spawn_scoped(scope, refresh));
        };
        *watcher = Some(trefoil_workspace::watch(&root, refresh)?);
        Ok(())
    }

    pub fn call(&self, caller: &Caller, name: &str, arguments: Value, is_repeat: bool) -> Answer {
        self.with(|workspace| carry_out(workspace, caller, name, &arguments, is_repeat))
    }

    pub fn take_turn<T>(&self, caller: &Caller, name: &str, work: impl FnOnce() -> T) -> T {
        self.with(|workspace| turn(workspace, caller, name, work))
    }

    pub fn code(&self) -> Arc<Code> {
        self.with(code_of)
    }

    fn with<T>(&self, work: impl FnOnce(&mut Workspace) -> T) -> T {
        work(lock(&self.shared).as_mut().expect("the workspace lasts as long as its owner"))
    }
}

impl Drop for Owner {
    /// Lets a guest's call finish, gives the project up, and wakes the listener so that it ends.
    fn drop(&mut self) {
        lock(&self.shared).take();
        self.shared = Arc::default();
        self.hub.close();
        _ = self.address.connect();
    }
}

/// A call that panics leaves the files whole, and all else is found again by its hash.
fn lock(shared: &Shared) -> MutexGuard<'_, Option<Workspace>> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn deep() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

fn accept(listener: &TcpListener, shared: &Weak<Shared>, hub: &Arc<Hub>, address: &Address) {
    for stream in listener.incoming().take_while(|_| shared.strong_count() > 0).flatten() {
        let (shared, hub, address) = (Weak::clone(shared), Arc::clone(hub), address.clone());
        _ = deep().spawn(move || serve(stream, &shared, &hub, &address));
    }
}

/// Answers one guest until either side ends.
fn serve(stream: TcpStream, shared: &Weak<Shared>, hub: &Hub, address: &Address) -> Option<()> {
    let mut line = Line::answer(stream, address).ok()?;
    let mut teller = hub.teller();
    loop {
        let sent = match line.receive().ok()? {
            Message::Call { caller, name, arguments, is_repeat } => {
                line.send(&with(shared, |it| carry_out(it, &caller, &name, &arguments, is_repeat))?)
            }
            Message::Turn { caller, name } => {
                let wait = || line.send(&()).and_then(|()| line.receive::<Message>());
                with(shared, |it| turn(it, &caller, &name, wait))?.and_then(|_| line.send(&()))
            }
            Message::Code => line.send(&with(shared, code_of)?),
            Message::Latest => line.send(&hub.latest()),
            Message::Follow => {
                let news = with(shared, |workspace| {
                    workspace.refresh_all();
                    hub.follow(workspace.overview())
                })?;
                return news.iter().try_for_each(|json| line.send_json(&json)).ok();
            }
            Message::Tell(call) => {
                teller.tell(call);
                Ok(())
            }
            Message::Done => return None,
        };
        sent.ok()?;
    }
}

/// `None` once the owner has given the project up.
fn with<T>(shared: &Weak<Shared>, work: impl FnOnce(&mut Workspace) -> T) -> Option<T> {
    lock(&*shared.upgrade()?).as_mut().map(work)
}

fn code_of(workspace: &mut Workspace) -> Arc<Code> {
    Arc::clone(&workspace.declared().code)
}

fn turn<T>(workspace: &mut Workspace, caller: &Caller, name: &str, work: impl FnOnce() -> T) -> T {
    workspace.refresh_all();
    let result = work();
    workspace.credit(caller, name);
    result
}

fn carry_out(
    workspace: &mut Workspace,
    caller: &Caller,
    name: &str,
    arguments: &Value,
    is_repeat: bool,
) -> Answer {
    let operation = Operation::find(name, caller)?;
    let Handler::OnProject(run) = operation.handler else {
        return Err(fault(name));
    };
    if let Some(outcome) = is_repeat.then(|| workspace.outcome_of(caller)).flatten() {
        return Ok(project::outcome(&outcome, caller));
    }
    // It was carried out and changed nothing. Now it might, and would then undo the later call.
    let keeps_order = !operation.is_read_only && !operation.works_aside();
    if is_repeat && keeps_order && workspace.is_overtaken(caller) {
        let cause = format!("The answer to {name} was lost. It changed nothing.");
        return Err(Refusal::new(code::OWNER, cause, "Try it again."));
    }
    let attempt = |workspace: &mut Workspace| {
        let work = || {
            workspace.refresh();
            run(arguments.clone(), workspace, caller)
        };
        guarded(work).unwrap_or_else(|| Err(fault(name)))
    };
    let mut answer = attempt(workspace);
    for _ in 0..MAX_RACES {
        if answer.as_ref().is_err_and(|errors| errors.has(RACED)) {
            answer = workspace.exclusively(|workspace| {
                workspace.refresh_all();
                attempt(workspace)
            });
        }
    }
    answer.map_err(|refusal| project::with_hint_of_review(refusal, workspace))
}
