//! What a guest and the owner say to each other: lines of JSON, over the loopback interface.
//!
//! Any local user can connect there, so each side first shows a secret from the owner's address
//! file, which only the project's user can read.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::Duration;
use std::{fs, process};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use trefoil_workspace::{Caller, Home, entropy};

use crate::activity::AgentCall;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// How long either side waits for the other's secret.
const GREETING_TIME: Duration = Duration::from_secs(2);

/// Where the owner is.
#[derive(Clone, Serialize, Deserialize)]
pub struct Address {
    port: u16,
    pub process: u32,
    pub version: String,
    /// What a guest says, and what the owner answers.
    secrets: [String; 2],
}

#[derive(Serialize, Deserialize)]
pub enum Message {
    Call {
        caller: Caller,
        name: String,
        arguments: Value,
        is_repeat: bool,
    },
    /// The owner answers, and then does nothing until it hears `Done` or the line closes.
    Turn {
        caller: Caller,
        name: String,
    },
    Done,
    /// The owner answers with the scripts, compiled.
    Code,
    /// The owner answers with the number of the latest change, however busy it is.
    Latest,
    /// From now on the owner sends [`News`](super::News), and the guest says nothing.
    Follow,
    /// For the followers. It gets no answer, so it costs an agent no wait.
    Tell(AgentCall),
}

pub struct Line(BufReader<TcpStream>);

impl Address {
    pub fn new(port: u16) -> Self {
        let secrets = [(); 2].map(|()| format!("{:032x}", entropy()));
        Self { port, process: process::id(), version: VERSION.to_owned(), secrets }
    }

    pub fn read(home: &Home) -> Option<Self> {
        serde_json::from_slice(&fs::read(home.address_file()).ok()?).ok()
    }

    pub fn write(&self, home: &Home) -> io::Result<()> {
        fs::write(home.address_file(), serde_json::to_vec(self)?)
    }

    pub fn connect(&self) -> io::Result<TcpStream> {
        TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, self.port).into(), GREETING_TIME)
    }
}

impl Line {
    /// The guest's end.
    pub fn dial(address: &Address) -> io::Result<Self> {
        let mut stream = address.connect()?;
        stream.write_all(address.secrets[0].as_bytes())?;
        Self::after_secret(stream, &address.secrets[1])
    }

    /// The owner's end.
    pub fn answer(stream: TcpStream, address: &Address) -> io::Result<Self> {
        let mut line = Self::after_secret(stream, &address.secrets[0])?;
        line.0.get_mut().write_all(address.secrets[1].as_bytes())?;
        Ok(line)
    }

    fn after_secret(mut stream: TcpStream, secret: &str) -> io::Result<Self> {
        let mut heard = vec![0; secret.len()];
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(GREETING_TIME))?;
        stream.read_exact(&mut heard)?;
        stream.set_read_timeout(None)?;
        // Every byte is compared, so that the time taken tells nothing.
        let difference = heard.iter().zip(secret.as_bytes()).fold(0, |sum, (a, b)| sum | (a ^ b));
        if difference == 0 {
            Ok(Self(BufReader::new(stream)))
        } else {
            Err(ErrorKind::PermissionDenied.into())
        }
    }

    pub fn ask<T: DeserializeOwned>(&mut self, message: &Message) -> io::Result<T> {
        self.send(message)?;
        self.receive()
    }

    pub fn send(&mut self, value: &impl Serialize) -> io::Result<()> {
        self.send_json(&(serde_json::to_string(value)? + "\n"))
    }

    /// Sends JSON that has its line end already.
    pub fn send_json(&mut self, line: &str) -> io::Result<()> {
        self.0.get_mut().write_all(line.as_bytes())
    }

    /// As [`Line::receive`], but after each long silence gives up unless `is_worth_waiting`.
    pub fn receive_while<T: DeserializeOwned>(
        &mut self,
        is_worth_waiting: impl Fn() -> bool,
    ) -> io::Result<Option<T>> {
        let is_silence =
            |error: &io::Error| matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut);
        self.0.get_ref().set_read_timeout(Some(GREETING_TIME))?;
        let mut refusals = 0;
        while self.0.fill_buf().is_err_and(|error| is_silence(&error)) {
            // Once more, since an owner that has just ended is no reason to give up.
            refusals = if is_worth_waiting() { 0 } else { refusals + 1 };
            if refusals == 2 {
                return Ok(None);
            }
        }
        self.0.get_ref().set_read_timeout(None)?;
        self.receive().map(Some)
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let mut line = String::new();
        self.0.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }
}
