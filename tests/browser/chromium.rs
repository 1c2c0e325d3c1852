//! A headless Chromium with one page, driven through the DevTools protocol on a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::driver::{Driver, PATIENCE};

const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--hide-scrollbars",
    "--disable-lcd-text",
    // Otherwise the edges in a picture depend on which frames were drawn before it.
    "--disable-partial-raster",
];

pub struct Chromium {
    child: Child,
    requests: ChildStdin,
    messages: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    _profile: TempDir,
}

impl Chromium {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let program = std::env::var("CHROMIUM").unwrap_or("chromium".into());
        // The protocol runs on descriptors 3 and 4, which only a shell can set up without `unsafe`.
        let script =
            r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox; exec "$@" 3<&0 4>&1 </dev/null >/dev/null"#;
        let mut child = Command::new("sh")
            .args(["-c", script, "sh", &program])
            .args(FLAGS)
            .arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (requests, answers) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut lines = BufReader::new(answers).split(0).map_while(Result::ok);
            lines.try_for_each(|line| sender.send(serde_json::from_slice(&line).unwrap()))
        });
        let mut browser = Self { child, requests, messages, session: None, calls: 0, _profile: folder };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let mut attached =
            browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }));
        browser.session = Some(attached["sessionId"].take());
        browser
    }

    /// Sets the reader's preferences, such as `("prefers-color-scheme", "dark")`.
    pub fn prefer(&mut self, features: &[(&str, &str)]) {
        let features: Vec<Value> =
            features.iter().map(|(name, value)| json!({ "name": name, "value": value })).collect();
        self.call("Emulation.setEmulatedMedia", json!({ "features": features }));
    }

    /// Any method of the protocol.
    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        let gone = "Chromium does not answer; put `chromium` on PATH, or name it in CHROMIUM";
        self.requests.write_all(format!("{request}\0").as_bytes()).expect(gone);
        loop {
            let mut message = self.messages.recv_timeout(PATIENCE).expect(gone);
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method} failed: {}", message["error"]);
                return message["result"].take();
            }
        }
    }
}

impl Driver for Chromium {
    fn navigate(&mut self, url: &str) {
        let result = self.call("Page.navigate", json!({ "url": url }));
        assert!(result["errorText"].is_null(), "cannot open {url}: {result}");
    }

    fn eval(&mut self, script: &str) -> Value {
        let mut result = self.call(
            "Runtime.evaluate",
            json!({ "expression": script, "returnByValue": true, "awaitPromise": true }),
        );
        assert!(result["exceptionDetails"].is_null(), "{script} threw {}", result["exceptionDetails"]);
        result["result"]["value"].take()
    }

    fn resize(&mut self, width: u32, height: u32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    fn press(&mut self, key: &str, with_shift: bool) {
        let modifiers = if with_shift { 8 } else { 0 };
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            " " => (32, " "),
            "ArrowLeft" => (37, ""),
            "ArrowRight" => (39, ""),
            "ArrowDown" => (40, ""),
            _ => (0, ""),
        };
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            let event = json!({ "type": kind, "key": key, "text": text, "modifiers": modifiers, "windowsVirtualKeyCode": code });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    fn click(&mut self, x: f64, y: f64) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    fn screenshot(&mut self, [x, y, width, height]: [f64; 4]) -> String {
        let clip = json!({ "x": x, "y": y, "width": width, "height": height, "scale": 1 });
        self.call("Page.captureScreenshot", json!({ "clip": clip }))["data"].as_str().unwrap().into()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Asked to close, it ends its helper processes too. The pipe closes when they have gone.
        let _ = self.requests.write_all(b"{\"id\":0,\"method\":\"Browser.close\"}\0");
        while self.messages.recv_timeout(Duration::from_secs(5)).is_ok() {}
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
