//! The way to a project's owner. The first process to open a project is its owner, and the others
//! send it their calls. When it ends, the next to call takes its place and repeats the call; the
//! journal says whether that call had been carried out, so nothing happens twice.

mod news;
mod owner;
mod wire;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};
use std::{io, thread};

use serde_json::Value;
use trefoil_core::Diagnostic;
use trefoil_workspace::{Caller, Code, Home};

pub use self::news::{Follower, News};
use self::owner::Owner;
use self::wire::{Address, Line, Message};
use crate::activity::AgentCall;
use crate::code;
use crate::reply::Answer;

/// How long to look for an owner that holds the lock and does not answer.
const PATIENCE: Duration = Duration::from_secs(10);
/// How many owners in a row may end during one call.
const MAX_TAKEOVERS: usize = 20;

pub struct Link {
    home: Home,
    sdk: Arc<str>,
    side: Side,
    watches: bool,
    /// The owner, if it is in this process. Links that were forked from one another share it.
    own: Arc<Mutex<Weak<Owner>>>,
}

enum Side {
    Owner(Arc<Owner>),
    Guest(Line, Address),
    /// It has not been used yet; or the last call got no answer, and one that came late would be taken for the next one's.
    Lost,
}

impl Link {
    pub fn open(home: Home, sdk: Arc<str>) -> Result<Self, Diagnostic> {
        let mut link = Self { side: Side::Lost, home, sdk, watches: false, own: Arc::default() };
        link.rejoin().map(|()| link)
    }

    /// Another way to the same project, for another thread.
    pub fn fork(&self) -> Self {
        let (home, sdk, own) = (self.home.clone(), Arc::clone(&self.sdk), Arc::clone(&self.own));
        Self { side: Side::Lost, home, sdk, watches: self.watches, own }
    }

    pub fn root(&self) -> &Path {
        self.home.project()
    }

    pub fn watch(&mut self) -> Result<(), Diagnostic> {
        self.watches = true;
        if let Side::Owner(owner) = &self.side { owner.watch() } else { Ok(()) }
    }

    pub fn call(
        &mut self,
        caller: &Caller,
        name: &str,
        arguments: Value,
        is_repeat: bool,
        stop: &AtomicBool,
    ) -> Answer {
        for attempt in 0..MAX_TAKEOVERS {
            if matches!(self.side, Side::Lost) {
                self.rejoin()?;
            }
            let (arguments, is_repeat) = (arguments.clone(), is_repeat || attempt > 0);
            let (line, address) = match &mut self.side {
                Side::Owner(owner) => return owner.call(caller, name, arguments, is_repeat),
                Side::Guest(line, address) => (line, address),
                Side::Lost => continue,
            };
            // An owner greets new guests however busy it is, unless it has been suspended.
            let is_worth_waiting = || !stop.load(Ordering::Relaxed) && Line::dial(address).is_ok();
            let message = Message::Call {
                caller: caller.clone(),
                name: name.to_owned(),
                arguments,
                is_repeat,
            };
            match line.send(&message).and_then(|()| line.receive_while(is_worth_waiting)) {
                Ok(Some(answer)) => return answer,
                Ok(None) => {
                    let how = format!(
                        "({}) does not answer, and may yet carry out this call",
                        address.process
                    );
                    self.side = Side::Lost;
                    return Err(unreachable(&how).into());
                }
                Err(_) => self.side = Side::Lost,
            }
        }
        Err(unreachable("keeps ending").into())
    }

    /// If the owner ends meanwhile, the work is still done, but is in no journal.
    pub fn take_turn<T>(&mut self, caller: &Caller, name: &str, work: impl FnOnce() -> T) -> T {
        let message = Message::Turn { caller: caller.clone(), name: name.to_owned() };
        _ = self.reach(|_| Ok(()), |line, _| line.ask::<()>(&message));
        match &mut self.side {
            Side::Owner(owner) => owner.take_turn(caller, name, work),
            Side::Lost => work(),
            Side::Guest(line, _) => {
                let result = work();
                _ = line.ask::<()>(&Message::Done);
                result
            }
        }
    }

    /// The scripts as the owner has them, so that they are compiled once for all.
    pub fn code(&mut self) -> Result<Arc<Code>, Diagnostic> {
        self.reach(|owner| Ok(owner.code()), |line, _| line.ask(&Message::Code))
    }

    pub fn latest(&mut self) -> Result<u64, Diagnostic> {
        self.reach(|owner| Ok(owner.hub.latest()), |line, _| line.ask(&Message::Latest))
    }

    pub fn follow(&mut self) -> Result<Follower, Diagnostic> {
        self.reach(|owner| Follower::dial(&owner.address), |_, address| Follower::dial(address))
    }

    /// Lets the followers know of an agent's call. An owner that is known to be stuck is left alone.
    pub fn tell(&mut self, call: &AgentCall) {
        if !matches!(self.side, Side::Lost) {
            let tell = |owner: &Owner| {
                owner.hub.tell(call.clone());
                Ok(())
            };
            _ = self.reach(tell, |line, _| line.send(&Message::Tell(call.clone())));
        }
    }

    /// Does something that may be repeated, with the owner that there is or the next.
    fn reach<T>(
        &mut self,
        as_owner: impl Fn(&Owner) -> io::Result<T>,
        as_guest: impl Fn(&mut Line, &Address) -> io::Result<T>,
    ) -> Result<T, Diagnostic> {
        for _ in 0..MAX_TAKEOVERS {
            let reached = match &mut self.side {
                Side::Owner(owner) => as_owner(owner).ok(),
                Side::Guest(line, address) => as_guest(line, address).ok(),
                Side::Lost => None,
            };
            if let Some(result) = reached {
                return Ok(result);
            }
            // An owner stays one, even if it could not be dialled.
            if !matches!(self.side, Side::Owner(_)) {
                self.side = Side::Lost;
                self.rejoin()?;
            }
        }
        self.side = Side::Lost;
        Err(unreachable("keeps ending"))
    }

    fn rejoin(&mut self) -> Result<(), Diagnostic> {
        let mut own = self.own.lock().unwrap_or_else(PoisonError::into_inner);
        self.side = join(&self.home, &self.sdk, &mut own)?;
        drop(own);
        if self.watches {
            // Each call looks at the files for itself, so only the journal of assets would lag.
            _ = self.watch();
        }
        Ok(())
    }
}

fn join(home: &Home, sdk: &Arc<str>, own: &mut Weak<Owner>) -> Result<Side, Diagnostic> {
    if let Some(owner) = own.upgrade() {
        return Ok(Side::Owner(owner));
    }
    let started = Instant::now();
    loop {
        if let Some(ownership) = home.claim()? {
            let owner = Arc::new(Owner::start(ownership, Arc::clone(sdk))?);
            *own = Arc::downgrade(&owner);
            return Ok(Side::Owner(owner));
        }
        let address = Address::read(home);
        match address.as_ref().and_then(|address| Some((address, Line::dial(address).ok()?))) {
            Some((address, _)) if address.version != wire::VERSION => {
                return Err(unreachable(&format!(
                    "({}) is trefoil {}",
                    address.process, address.version
                )));
            }
            Some((address, line)) => return Ok(Side::Guest(line, address.clone())),
            None if started.elapsed() < PATIENCE => thread::sleep(Duration::from_millis(10)),
            None => {
                let process = address.map_or(String::new(), |it| format!("({}) ", it.process));
                return Err(unreachable(&format!("{process}does not answer")));
            }
        }
    }
}

fn unreachable(how: &str) -> Diagnostic {
    let cause = format!("The process that has this project open {how}.");
    Diagnostic::error(code::OWNER, cause, "End that process or start it again, and try once more.")
}
