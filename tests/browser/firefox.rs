//! A headless Firefox with one page, driven through WebDriver BiDi on a local socket.

use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::WebSocket;

use crate::driver::{Driver, PATIENCE};
use crate::sandbox::eventually;

/// With no names to look up, it reaches nothing but the tests' own addresses.
const PREFERENCES: &str = r#"
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("ui.prefersReducedMotion", 0);
user_pref("widget.gtk.overlay-scrollbars.enabled", true);
"#;

pub struct Firefox {
    child: Child,
    socket: WebSocket<TcpStream>,
    page: Value,
    calls: u64,
    _profile: TempDir,
}

impl Firefox {
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        std::fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        let child = Command::new(std::env::var("FIREFOX").unwrap_or("firefox-esr".into()))
            .args(["--headless", "--no-remote", "--remote-debugging-port", "0", "--profile"])
            .arg(profile.path())
            .env("HOME", profile.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("Firefox does not start; put `firefox-esr` on PATH, or name it in FIREFOX");
        let port = eventually("Firefox says which port it listens on", || {
            let text = std::fs::read_to_string(profile.path().join("WebDriverBiDiServer.json")).ok()?;
            serde_json::from_str::<Value>(&text).ok()?["ws_port"].as_u64()
        });
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port as u16)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://127.0.0.1:{port}/session"), stream).unwrap();
        let mut firefox = Self { child, socket, page: Value::Null, calls: 0, _profile: profile };
        firefox.call("session.new", json!({ "capabilities": {} }));
        firefox.page = firefox.call("browsingContext.create", json!({ "type": "tab" }))["context"].take();
        firefox
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let request = json!({ "id": self.calls, "method": method, "params": parameters });
        self.socket.send(request.to_string().into()).unwrap();
        loop {
            let mut message: Value =
                serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
            if message["id"] == self.calls {
                assert!(message["type"] == "success", "{method} failed: {message}");
                return message["result"].take();
            }
        }
    }

    fn perform(&mut self, device: &str, actions: Vec<Value>) {
        let source = json!({ "type": device, "id": device, "actions": actions });
        self.call("input.performActions", json!({ "context": self.page, "actions": [source] }));
    }
}

impl Driver for Firefox {
    fn navigate(&mut self, url: &str) {
        self.call(
            "browsingContext.navigate",
            json!({ "context": self.page, "url": url, "wait": "complete" }),
        );
    }

    fn eval(&mut self, script: &str) -> Value {
        let request =
            json!({ "expression": script, "target": { "context": self.page }, "awaitPromise": true });
        let result = self.call("script.evaluate", request);
        assert!(result["type"] == "success", "{script} threw {}", result["exceptionDetails"]);
        plain(&result["result"])
    }

    fn resize(&mut self, width: u32, height: u32) {
        let viewport = json!({ "width": width, "height": height });
        self.call("browsingContext.setViewport", json!({ "context": self.page, "viewport": viewport }));
    }

    fn press(&mut self, key: &str, with_shift: bool) {
        // WebDriver names keys by characters that are kept for private use.
        const SHIFT: &str = "\u{e008}";
        let key = match key {
            "Tab" => "\u{e004}",
            "Enter" => "\u{e006}",
            "End" => "\u{e010}",
            "Home" => "\u{e011}",
            "ArrowLeft" => "\u{e012}",
            "ArrowRight" => "\u{e014}",
            "ArrowDown" => "\u{e015}",
            character => character,
        };
        let keys = if with_shift { vec![SHIFT, key] } else { vec![key] };
        let down = keys.iter().map(|key| json!({ "type": "keyDown", "value": key }));
        let up = keys.iter().rev().map(|key| json!({ "type": "keyUp", "value": key }));
        self.perform("key", down.chain(up).collect());
    }

    fn click(&mut self, x: f64, y: f64) {
        let actions = vec![
            json!({ "type": "pointerMove", "x": x.round(), "y": y.round() }),
            json!({ "type": "pointerDown", "button": 0 }),
            json!({ "type": "pointerUp", "button": 0 }),
        ];
        self.perform("pointer", actions);
    }

    fn screenshot(&mut self, [x, y, width, height]: [f64; 4]) -> String {
        let clip = json!({ "type": "box", "x": x, "y": y, "width": width, "height": height });
        let result =
            self.call("browsingContext.captureScreenshot", json!({ "context": self.page, "clip": clip }));
        result["data"].as_str().unwrap().into()
    }
}

/// A value of the protocol, which comes with its type, as plain JSON.
fn plain(typed: &Value) -> Value {
    match &typed["value"] {
        Value::Array(items) if typed["type"] == "array" => items.iter().map(plain).collect(),
        Value::Array(fields) => {
            fields.iter().map(|field| (field[0].as_str().unwrap().to_owned(), plain(&field[1]))).collect()
        }
        Value::String(zero) if typed["type"] == "number" && zero == "-0" => 0.into(),
        value => value.clone(),
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        // Asked to close, it ends its helper processes too.
        let _ = self.socket.send(r#"{"id":0,"method":"browser.close","params":{}}"#.into());
        for _ in 0..500 {
            if !matches!(self.child.try_wait(), Ok(None)) {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
