//! Serves one page from memory, to this machine only, and hears what its reader asks for.

use std::convert::Infallible;
use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch::{Receiver, Sender};

use super::edition::Edition;
use super::wishes::Wishes;
use crate::diagnostic::{Diagnostic, Error};
use crate::render::player::Page;

/// Binding to this port asks the system for any free one.
const ANY_PORT: u16 = 0;

/// A request for a newer page is kept waiting for at most this long. The browser then asks again.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// A failure to accept, such as having too many open files, would only be met again at once.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

/// The page may use only what it holds, and may call only this server.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; connect-src 'self'";

pub(super) struct Server {
    pub url: String,
    latest: Sender<Edition>,
}

impl Server {
    /// Starts to serve an empty player, on another thread.
    pub fn start(port: Option<u16>, wishes: Arc<Wishes>) -> Result<Self, Error> {
        Self::listen(port.unwrap_or(ANY_PORT), wishes).map_err(|cause| {
            let mut error = Diagnostic::new(format!("cannot serve the preview: {cause}"));
            if port.is_some() {
                error = error.hint("leave --port out to take any free one");
            }
            error.into()
        })
    }

    fn listen(port: u16, wishes: Arc<Wishes>) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
        let url = format!("http://{}/", listener.local_addr()?);
        let latest = Sender::new(Edition::of(Page { is_redrawing: true, ..Page::default() }));
        let editions = latest.subscribe();
        thread::Builder::new().spawn(move || runtime.block_on(accept(listener, editions, wishes)))?;
        Ok(Self { url, latest })
    }

    pub fn publish(&self, page: Page<'_>) {
        self.latest.send_replace(Edition::of(page));
    }
}

async fn accept(listener: TcpListener, editions: Receiver<Edition>, wishes: Arc<Wishes>) {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => drop(tokio::spawn(serve(stream, editions.clone(), Arc::clone(&wishes)))),
            Err(_) => tokio::time::sleep(PAUSE_AFTER_FAILURE).await,
        }
    }
}

async fn serve(stream: TcpStream, editions: Receiver<Edition>, wishes: Arc<Wishes>) {
    let respond = service_fn(|request| {
        let editions = editions.clone();
        let wishes = Arc::clone(&wishes);
        async move { Ok::<_, Infallible>(reply_to(&request, editions, &wishes).await.into_response()) }
    });
    // The browser may have gone, and then nobody needs the reply.
    let _ = http1::Builder::new().half_close(true).serve_connection(TokioIo::new(stream), respond).await;
}

async fn reply_to(request: &Request<Incoming>, mut editions: Receiver<Edition>, wishes: &Wishes) -> Reply {
    if !names_this_machine(request) {
        return Reply::Forbidden;
    }
    if matches!(request.uri().path(), "/play" | "/set") {
        return take_wish(request, wishes);
    }
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        return Reply::MethodNotAllowed;
    }
    match request.uri().path() {
        "/" => Reply::Page(editions.borrow().html.clone()),
        "/next" => {
            let known = request.uri().query().unwrap_or_default().trim_start_matches("after=");
            let newer = editions.wait_for(|edition| edition.name != known);
            match tokio::time::timeout(LONGEST_WAIT, newer).await {
                Ok(Ok(edition)) => Reply::Page(edition.html.clone()),
                Ok(Err(_)) | Err(_) => Reply::Empty,
            }
        }
        _ => Reply::NotFound,
    }
}

/// Takes a launch's or a slider's number, and nothing else. A redraw may run the scenario's commands, so no other site
/// may ask for one.
fn take_wish(request: &Request<Incoming>, wishes: &Wishes) -> Reply {
    if request.method() != Method::POST {
        return Reply::MethodNotAllowed;
    }
    let text_of =
        |name| request.headers().get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let origin = text_of(header::ORIGIN);
    let is_own_page = origin.is_some_and(|origin| origin.strip_prefix("http://") == text_of(header::HOST));
    let query = request.uri().query().unwrap_or_default();
    // A slider's number reaches those commands, so it is not even taken from a program that names no origin.
    match request.uri().path() {
        "/set" if is_own_page && wishes.sliders.set(query) => Reply::Empty,
        "/set" if is_own_page => Reply::NoSuchValue,
        "/play" if is_own_page || origin.is_none() => {
            let is_taken = query.strip_prefix("launch=").is_some_and(|number| wishes.choice.choose(number));
            if is_taken { Reply::Empty } else { Reply::NoSuchLaunch }
        }
        _ => Reply::Forbidden,
    }
}

/// Whether the request has one Host header, which names this machine. Any other name is a web site that
/// has pointed its own at this machine, in order to read the page. The port may differ, as it does through
/// a tunnel.
fn names_this_machine(request: &Request<Incoming>) -> bool {
    let hosts: Vec<&HeaderValue> = request.headers().get_all(header::HOST).iter().collect();
    let [host] = hosts[..] else { return false };
    let mut name = host.to_str().unwrap_or_default();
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
    /// There is no newer page, or a choice has been taken.
    Empty,
    NoSuchLaunch,
    NoSuchValue,
    Forbidden,
    NotFound,
    MethodNotAllowed,
}

impl Reply {
    fn into_response(self) -> Response<String> {
        let status = self.status();
        let headers = [
            (header::CACHE_CONTROL, "no-store"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
            (header::CONTENT_TYPE, self.content_type()),
        ];
        let mut response = Response::new(self.into_body());
        *response.status_mut() = status;
        response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::Page(_) => StatusCode::OK,
            Self::Empty => StatusCode::NO_CONTENT,
            Self::NoSuchLaunch | Self::NoSuchValue => StatusCode::BAD_REQUEST,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        }
    }

    fn content_type(&self) -> &'static str {
        if matches!(self, Self::Page(_)) { "text/html; charset=utf-8" } else { "text/plain" }
    }

    fn into_body(self) -> String {
        match self {
            Self::Page(html) => html,
            Self::Forbidden => "This preview answers only as 127.0.0.1 or localhost, and takes a choice only from its own page.\n".into(),
            Self::NoSuchLaunch => "Write /play?launch=N, with the number of a launch.\n".into(),
            Self::NoSuchValue => "Write /set?KEY=NUMBER, with the key of a [[control]] and a number in its range.\n".into(),
            Self::Empty | Self::NotFound | Self::MethodNotAllowed => String::new(),
        }
    }
}
