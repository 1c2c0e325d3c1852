//! Serves one page from memory, to this machine only.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;

use tiny_http::{Header, Method, Request, Response};

use super::latest_page::LatestPage;
use crate::diagnostic::{Diagnostic, Error};
use crate::render::player::Page;

/// Binding to this port asks the system for any free one.
const ANY_PORT: u16 = 0;

/// The page may use only what it holds, and may call only this server.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; connect-src 'self'";

pub(super) struct Server {
    pub url: String,
    page: Arc<LatestPage>,
}

impl Server {
    /// Starts to serve an empty player, on other threads.
    pub fn start(port: Option<u16>) -> Result<Self, Error> {
        Self::listen(port.unwrap_or(ANY_PORT)).map_err(|cause| {
            let mut error = Diagnostic::new(format!("cannot serve the preview: {cause}"));
            if port.is_some() {
                error = error.hint("leave --port out to take any free one");
            }
            error.into()
        })
    }

    fn listen(port: u16) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let url = format!("http://{}/", listener.local_addr()?);
        let http = tiny_http::Server::from_listener(listener, None)?;
        let page = Arc::new(LatestPage::default());
        page.replace(Page::default());
        let served_page = Arc::clone(&page);
        thread::Builder::new().spawn(move || serve(&http, &served_page))?;
        Ok(Self { url, page })
    }

    pub fn publish(&self, page: Page<'_>) {
        self.page.replace(page);
    }
}

/// Gives each request a thread, since one for a newer page may wait a long time.
fn serve(http: &tiny_http::Server, page: &Arc<LatestPage>) {
    for request in http.incoming_requests() {
        let page = Arc::clone(page);
        // A request that gets no thread is answered with an error as it is dropped.
        let _ = thread::Builder::new().spawn(move || reply_to(&request, &page).send(request));
    }
}

fn reply_to(request: &Request, page: &LatestPage) -> Reply {
    if !names_this_machine(request) {
        return Reply::Forbidden;
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return Reply::MethodNotAllowed;
    }
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    match path {
        "/" => Reply::Page(page.html()),
        "/next" => match page.wait_for_other_than(query.trim_start_matches("after=")) {
            Some(html) => Reply::Page(html),
            None => Reply::NoNewerPage,
        },
        _ => Reply::NotFound,
    }
}

/// Whether the request has one Host header, which names this machine. Any other name is a web site that
/// has pointed its own at this machine, in order to read the page. The port may differ, as it does through
/// a tunnel.
fn names_this_machine(request: &Request) -> bool {
    let hosts: Vec<&Header> = request.headers().iter().filter(|header| header.field.equiv("Host")).collect();
    let [host] = hosts[..] else { return false };
    let mut name = host.value.as_str();
    if let Some((before_port, port)) = name.split_once(':') {
        if port.parse::<u16>().is_err() {
            return false;
        }
        name = before_port;
    }
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}

enum Reply {
    /// The page's HTML.
    Page(String),
    NoNewerPage,
    Forbidden,
    NotFound,
    MethodNotAllowed,
}

impl Reply {
    fn send(self, request: Request) {
        let headers = [
            ("Cache-Control", "no-store"),
            ("X-Content-Type-Options", "nosniff"),
            ("Content-Security-Policy", CONTENT_SECURITY_POLICY),
            ("Content-Type", self.content_type()),
        ];
        let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
        let body = self.body().as_bytes();
        let response = Response::new(self.status().into(), headers.collect(), body, Some(body.len()), None);
        // The browser may have gone, and then nobody needs the reply.
        let _ = request.respond(response);
    }

    fn status(&self) -> u16 {
        match self {
            Self::Page(_) => 200,
            Self::NoNewerPage => 204,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::MethodNotAllowed => 405,
        }
    }

    fn content_type(&self) -> &'static str {
        if matches!(self, Self::Page(_)) { "text/html; charset=utf-8" } else { "text/plain" }
    }

    fn body(&self) -> &str {
        match self {
            Self::Page(html) => html,
            Self::Forbidden => "This preview answers only as 127.0.0.1 or localhost.\n",
            Self::NoNewerPage | Self::NotFound | Self::MethodNotAllowed => "",
        }
    }
}
