//! One caller's use of one project: its way to the owner, and the games that it has running.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use serde_json::Value;
use trefoil_capture::{Bundle, Studio};
use trefoil_core::{Diagnostic, content_hash};
use trefoil_workspace::{Caller, Home, Refusal, generated};

use crate::activity::AgentCall;
use crate::budget::{REPLY_TOKENS, cut, tokens};
use crate::code;
use crate::link::Link;
use crate::operation::{Handler, Operation};
use crate::play::Runs;
use crate::reply::{Answer, Reply};

/// How many replies that were too large stay in `.trefoil/replies`.
const KEPT_REPLIES: usize = 20;

/// A caller with a project open. Games run on its thread, which needs a stack of some megabytes.
pub struct Session {
    /// Who is calling.
    pub caller: Caller,
    /// Set this from another thread to end a long call early.
    pub stop: Arc<AtomicBool>,
    pub(crate) link: Link,
    pub(crate) sdk: Arc<str>,
    pub(crate) bundle: Bundle,
    pub(crate) runs: Runs,
    pub(crate) studio: Studio,
}

impl Session {
    /// Opens a project, as its owner if it has none. `sdk` is the text of the bundle's `sdk.js`.
    pub fn open(home: Home, caller: Caller, sdk: &str, bundle: Bundle) -> Result<Self, Diagnostic> {
        Ok(Self::over(Link::open(home, sdk.into())?, caller, sdk.into(), bundle))
    }

    pub(crate) fn over(link: Link, caller: Caller, sdk: Arc<str>, bundle: Bundle) -> Self {
        Self {
            caller,
            stop: Arc::default(),
            link,
            sdk,
            bundle,
            studio: Studio::new(bundle),
            runs: Runs::default(),
        }
    }

    /// Makes the files be watched whenever this session is the owner. Without it, what changes in
    /// `assets/` gets into the journal only when a command takes a turn.
    pub fn watch(&mut self) -> Result<(), Diagnostic> {
        self.link.watch()
    }

    /// The project's folder.
    pub fn root(&self) -> &Path {
        self.link.root()
    }

    /// Carries out an operation. If that is refused, nothing has changed.
    pub fn call(&mut self, name: &str, arguments: Value) -> Result<Reply, Refusal> {
        self.carry_out(name, arguments, false)
    }

    /// As [`Session::call`], for a call whose answer was lost. The caller must be as it was then.
    /// If the journal has the call's change, that is the answer, and it is not made again.
    pub fn call_again(&mut self, name: &str, arguments: Value) -> Result<Reply, Refusal> {
        self.carry_out(name, arguments, true)
    }

    /// The number of the journal's last entry. It does not wait for a call that is under way.
    pub fn latest_change(&mut self) -> Result<u64, Diagnostic> {
        self.link.latest()
    }

    fn carry_out(&mut self, name: &str, mut arguments: Value, is_repeat: bool) -> Answer {
        self.caller.call += 1;
        let operation = Operation::find(name, &self.caller)?;
        operation.check(&mut arguments)?;
        let Handler::InSession(run) = operation.handler else {
            if let Some(warm_up) = operation.warm_up {
                // The operation meets the same bug again, and reports it.
                _ = catch_unwind(AssertUnwindSafe(|| warm_up(arguments.clone(), self.root())));
            }
            return self.link.call(&self.caller, name, arguments, is_repeat, &self.stop);
        };
        self.studio.set_stop(Arc::clone(&self.stop));
        let Some(answer) = guarded(|| run(arguments, self)) else {
            // A game may have been left in the middle of a tick.
            self.runs = Runs::default();
            return Err(fault(name));
        };
        self.runs.end_call(answer.is_ok());
        answer
    }

    /// As [`Session::call`], for an agent: the reply fits its context, and `Err` is a refusal.
    /// Whoever follows the project hears of the call.
    pub fn call_within_budget(&mut self, name: &str, arguments: Value) -> Result<Reply, Reply> {
        let mut next = self.caller.clone();
        next.call += 1;
        let (call, started) = (AgentCall::new(&next, name, &arguments), Instant::now());
        self.link.tell(&call);
        let answer = self.call(name, arguments);
        self.link.tell(&call.answered(&answer, started.elapsed()));
        match answer {
            Ok(reply) => Ok(self.fit(reply, REPLY_TOKENS)),
            // A refusal is sent twice, as text and as data.
            Err(refusal) => Err(self.fit(Reply::refusal(&refusal), REPLY_TOKENS / 2)),
        }
    }

    /// Does `work`, which writes to the project by its own means, while the owner changes nothing.
    /// What it wrote is then one entry of the journal, called `name`.
    pub fn take_turn<T>(&mut self, name: &str, work: impl FnOnce() -> T) -> T {
        self.link.take_turn(&self.caller, name, work)
    }

    fn fit(&self, reply: Reply, allowance: usize) -> Reply {
        const NOTE_TOKENS: usize = 60;
        let allowance = allowance.saturating_sub(reply.text.as_deref().map_or(0, tokens));
        let whole = Value::Object(reply.fields.clone());
        if tokens(&whole.to_string()) <= allowance {
            return reply;
        }
        let mut kept = generated::list(self.root(), "replies");
        kept.sort_by_key(|(_, file)| {
            std::cmp::Reverse(file.metadata().and_then(|it| it.modified()).ok())
        });
        kept.into_iter().skip(KEPT_REPLIES).for_each(|(_, file)| _ = std::fs::remove_file(file));
        let text = format!("{whole:#}");
        let file = format!("replies/{:08x}.json", content_hash(text.as_bytes()) as u32);
        generated::write(self.root(), &file, text.as_bytes());
        let fields = cut(&whole, allowance.saturating_sub(NOTE_TOKENS))
            .as_object()
            .cloned()
            .unwrap_or_default();
        let note = format!(
            "This reply is cut. codegen_read_file pages through all of it in .trefoil/{file}"
        );
        Reply { fields, ..reply }.field("cut", note)
    }
}

/// `None` if `work` panics, which the panic hook has then reported.
pub(crate) fn guarded(work: impl FnOnce() -> Answer) -> Option<Answer> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

pub(crate) fn fault(name: &str) -> Refusal {
    let cause = format!("{name} failed, because of a bug in Trefoil.");
    Refusal::new(code::FAULT, cause, "Report it, with what was printed on stderr.")
}
