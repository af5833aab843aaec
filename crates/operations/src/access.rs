//! A project for a program with many threads. They share one owner, and each waits for itself.

use std::sync::Arc;

use trefoil_capture::Bundle;
use trefoil_core::Diagnostic;
use trefoil_workspace::{Caller, Code, Home};

use crate::link::Link;
use crate::{Follower, Session};

/// A way to a project's owner that can be cloned, and sent to another thread.
pub struct Access {
    link: Link,
    sdk: Arc<str>,
    bundle: Bundle,
}

impl Access {
    /// Opens a project, as [`Session::open`] does.
    pub fn open(home: Home, sdk: &str, bundle: Bundle) -> Result<Self, Diagnostic> {
        Ok(Self { link: Link::open(home, sdk.into())?, sdk: sdk.into(), bundle })
    }

    /// As [`Session::watch`]. It holds for the clones that are made afterwards too.
    pub fn watch(&mut self) -> Result<(), Diagnostic> {
        self.link.watch()
    }

    /// A session for this thread.
    pub fn into_session(self, caller: Caller) -> Session {
        Session::over(self.link, caller, self.sdk, self.bundle)
    }

    /// Follows the present owner. When that ends, follow again: this may then become the owner.
    pub fn follow(&mut self) -> Result<Follower, Diagnostic> {
        self.link.follow()
    }

    /// The scripts, which the owner compiles if they have changed.
    pub fn code(&mut self) -> Result<Arc<Code>, Diagnostic> {
        self.link.code()
    }
}

impl Clone for Access {
    fn clone(&self) -> Self {
        Self { link: self.link.fork(), sdk: Arc::clone(&self.sdk), bundle: self.bundle }
    }
}
