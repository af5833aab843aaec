//! A running `trefoil edit`, and a stand-in for one of its tabs.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use trefoil_workspace::now;
use tungstenite::WebSocket;

use crate::support::Project;

pub const TAB: &str = "11111111";

/// Only so that a broken server fails a test and does not hang it.
const PATIENCE: Duration = Duration::from_secs(120);

/// Dropping it kills the process.
pub struct Editor {
    process: Child,
    address: String,
}

pub struct Tab {
    socket: WebSocket<TcpStream>,
    last_id: u32,
    pub state: Value,
    /// Every message so far.
    pub heard: Vec<Value>,
}

impl Editor {
    pub fn start(project: &Project) -> Self {
        let mut command = project.command(&["edit", "--port", "0", "--no-open", "--json"]);
        let process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut editor = Self { process, address: String::new() };
        let mut line = String::new();
        BufReader::new(editor.process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].take();
        let port = url.as_str().unwrap().strip_prefix("http://127.0.0.1:").unwrap();
        editor.address = format!("127.0.0.1:{}", port.trim_end_matches('/'));
        editor
    }

    /// Connects, and waits for the greeting.
    pub fn tab(&self, name: &str) -> Tab {
        self.tab_since(name, now())
    }

    /// The same for a page that was opened earlier.
    pub fn tab_since(&self, name: &str, since: u64) -> Tab {
        let url = format!("ws://{}/socket?tab={name}&since={since}", self.address);
        let (socket, _) = tungstenite::client(url, self.connect()).unwrap();
        let mut tab = Tab { socket, last_id: 0, state: json!({}), heard: Vec::new() };
        assert_eq!(tab.until(|_| true)["type"], "hello");
        tab
    }

    /// The status and the body of the answer. HTTP/1.0 keeps that in one piece.
    pub fn send(&self, request: &str, headers: &[&str], body: &[u8]) -> (u16, Vec<u8>) {
        let own = format!("Host: {}\r\nContent-Length: {}\r\n", self.address, body.len());
        let more: String = headers.iter().flat_map(|header| [*header, "\r\n"]).collect();
        let mut stream = BufReader::new(self.connect());
        let head = format!("{request} HTTP/1.0\r\n{own}{more}\r\n");
        stream.get_mut().write_all(&[head.as_bytes(), body].concat()).unwrap();
        let (mut head, mut body) = (String::new(), Vec::new());
        while stream.read_line(&mut head).unwrap() > "\r\n".len() {}
        stream.read_to_end(&mut body).unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body)
    }

    pub fn get(&self, path: &str) -> (u16, Vec<u8>) {
        self.send(&format!("GET {path}"), &[], b"")
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

impl Tab {
    /// Reads messages until one fits.
    pub fn until(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        loop {
            let text = self.socket.read().unwrap().into_text().unwrap();
            let message: Value = serde_json::from_str(&text).unwrap();
            for (name, value) in message["state"].as_object().into_iter().flatten() {
                self.state[name] = value.clone();
            }
            self.heard.push(message.clone());
            if fits(&message) {
                return message;
            }
        }
    }

    pub fn change(&mut self) -> Value {
        self.until(|it| it["change"].is_object())["change"].take()
    }

    pub fn restock(&mut self, part: &str) -> Value {
        self.until(|it| it["restock"]["part"] == part)["restock"].take()
    }

    pub fn send(&mut self, request: &Value) {
        self.socket.send(request.to_string().into()).unwrap();
    }

    /// The answer or the refusal.
    pub fn request(&mut self, request: Value) -> Value {
        self.send(&request);
        self.until(|it| it["id"] == request["id"])
    }

    #[track_caller]
    pub fn call(&mut self, ask: &str, args: Value) -> Value {
        let mut answer = self.ask(ask, args);
        assert_eq!(answer["type"], "answer", "{answer}");
        answer["reply"].take()
    }

    /// The first problem of a call that must be refused.
    #[track_caller]
    pub fn refused(&mut self, ask: &str, args: Value) -> Value {
        let mut answer = self.ask(ask, args);
        assert_eq!(answer["type"], "refusal", "{answer}");
        answer["problems"][0].take()
    }

    /// The files that the state's problems are in.
    pub fn faulty_files(&self) -> Vec<&str> {
        let problems = self.state["problems"].as_array().unwrap();
        let mut files = Vec::from_iter(problems.iter().filter_map(|it| it["file"].as_str()));
        files.dedup();
        files
    }

    fn ask(&mut self, ask: &str, args: Value) -> Value {
        self.last_id += 1;
        self.request(json!({ "id": self.last_id, "ask": ask, "args": args }))
    }
}

/// The JSON in a text.
pub fn parsed(text: &Value) -> Value {
    serde_json::from_str(text.as_str().unwrap()).unwrap()
}
