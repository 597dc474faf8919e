//! A client of the running engine, for what no command does.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;

use serde_json::{Value, json};

use crate::World;
use crate::wait::TIMEOUT;

const PROTOCOL: u32 = 1;

pub struct Peer {
    socket: BufReader<UnixStream>,
    last_id: u64,
    /// Updates come in batches and between responses. These have not been looked at yet.
    unread: VecDeque<Value>,
}

impl Peer {
    pub fn connect(world: &World) -> Self {
        let status: Value = serde_json::from_str(&world.run(&["--json", "host", "status"], "").success()).unwrap();
        let socket = UnixStream::connect(status["socket"].as_str().expect("the host runs")).unwrap();
        socket.set_read_timeout(Some(TIMEOUT)).unwrap();
        let mut peer = Self { socket: BufReader::new(socket), last_id: 0, unread: VecDeque::new() };
        peer.call("hello", json!({ "protocol": PROTOCOL, "environment": { "PATH": "/usr/bin:/bin" } }));
        peer
    }

    /// One that follows `session` and has been sent its recent past.
    pub fn following(world: &World, session: &str) -> Self {
        let mut peer = Self::connect(world);
        peer.send("session/follow", json!({ "session": session }));
        assert_eq!(peer.frame()["method"], "$/item");
        peer
    }

    /// The result of a request that must succeed.
    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.response(method, params);
        assert!(response["error"].is_null(), "{method}: {response}");
        response["result"].take()
    }

    /// All that a request streams in batches.
    #[track_caller]
    pub fn items(&mut self, method: &str, params: Value) -> Vec<Value> {
        self.call(method, params);
        self.unread.drain(..).collect()
    }

    pub fn response(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        loop {
            match self.frame() {
                frame if frame["id"] == id => return frame,
                frame => self.keep_updates(frame),
            }
        }
    }

    /// The next update of a followed session that `wanted` makes something of.
    pub fn update<T>(&mut self, mut wanted: impl FnMut(&Value) -> Option<T>) -> T {
        loop {
            while let Some(update) = self.unread.pop_front() {
                if let Some(found) = wanted(&update) {
                    return found;
                }
            }
            let frame = self.frame();
            self.keep_updates(frame);
        }
    }

    fn keep_updates(&mut self, mut frame: Value) {
        if let Value::Array(updates) = frame["params"]["value"].take() {
            self.unread.extend(updates);
        }
    }

    pub fn send(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.write(json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }).to_string());
        self.last_id
    }

    pub fn write(&mut self, line: impl AsRef<[u8]>) {
        self.socket.get_mut().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
    }

    pub fn frame(&mut self) -> Value {
        let mut line = String::new();
        self.socket.read_line(&mut line).expect("the engine answers");
        serde_json::from_str(&line).expect("the engine has not hung up")
    }
}
