//! `lobshot watch`, as a browser sees it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Stdio;

use crate::support::folder::{Folder, Running, wait_until};
use crate::support::{LEVEL, MISTAKEN};

struct Preview {
    port: u16,
    _process: Running,
}

impl Preview {
    /// Watches `a.toml`, and takes the port from the address that is printed.
    fn start(folder: &Folder, flags: &str) -> Self {
        let mut command = folder.command(&format!("watch a.toml --no-open {flags}"));
        let mut process = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut address = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        let port = address.trim().strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        Self { port: port.parse().unwrap(), _process: process }
    }

    fn get(&self, path: &str, host: &str) -> String {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let request =
            format!("GET {path} HTTP/1.1\r\nHost: {host}:{}\r\nConnection: close\r\n\r\n", self.port);
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into_owned()
    }

    #[track_caller]
    fn wait_for(&self, words: &str) {
        wait_until(words, || self.get("/", "127.0.0.1").contains(words));
    }
}

#[test]
fn saving_redraws_and_a_mistake_shows_over_the_last_good_figure() {
    let folder = Folder::with(&[("a.toml", &format!("title = 'First draft'{LEVEL}"))]);
    let preview = Preview::start(&folder, "");
    preview.wait_for("First draft");
    folder.write("a.toml", &format!("title = 'Second draft'{LEVEL}"));
    preview.wait_for("Second draft");
    folder.write("a.toml", &format!("no_such_key = 1{MISTAKEN}"));
    preview.wait_for("no_such_key");
    preview.wait_for("Second draft");
    preview.wait_for("data-marker");
}

#[test]
fn it_serves_no_file_and_only_under_this_machines_name() {
    let folder = Folder::with(&[("a.toml", LEVEL), ("notes.txt", "private words")]);
    let preview = Preview::start(&folder, "");
    preview.wait_for("data-marker");
    assert!(preview.get("/", "localhost").contains("data-marker"));
    assert!(!preview.get("/", "other.test").contains("data-marker"));
    assert!(!preview.get("/notes.txt", "localhost").contains("private words"));
}

#[test]
fn it_takes_a_port_a_theme_and_overrides() {
    let folder = Folder::with(&[("a.toml", LEVEL)]);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = listener.local_addr().unwrap().port();
    folder.run(&format!("watch a.toml --no-open --port {port}")).refuses();
    drop(listener);
    // A child that another test is starting holds a copy of the listener for a moment.
    wait_until("the port is free", || TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err());

    let flags = format!("--port {port} --theme dark --allow-exec --set title=Overridden");
    let preview = Preview::start(&folder, &flags);
    assert_eq!(preview.port, port);
    preview.wait_for("Overridden");
}
