//! The server behind `sowflip gui`. `scripts/check/board.py` tries its page in a browser.

mod common;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use common::session::Session;
use common::{WAIT_LIMIT, assert_matches, run};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

struct Gui {
    _process: Session,
    /// The host and the port.
    host: String,
    secret: String,
}

impl Gui {
    fn start(arguments: &[&str]) -> Self {
        Self::of(Session::start(&[&["gui", "--no-open", "--port", "0"], arguments].concat()))
    }

    fn of(mut process: Session) -> Self {
        let address = process.line();
        assert_matches("http://127.0.0.1:…/…/…", &address);
        let parts: Vec<&str> = address.split('/').collect();
        Self { _process: process, host: parts[2].to_owned(), secret: parts[3].to_owned() }
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(WAIT_LIMIT)).unwrap();
        stream
    }

    fn request(&self, path: &str, headers: &str) -> String {
        self.request_by("GET", path, headers)
    }

    fn request_by(&self, method: &str, path: &str, headers: &str) -> String {
        let (mut stream, mut response) = (self.stream(), String::new());
        write!(stream, "{method} {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, name: &str) -> String {
        self.request(&format!("/{}/{name}", self.secret), &format!("Host: {}", self.host))
    }

    fn socket_from(&self, origin: &str, secret: &str) -> Option<Socket> {
        let mut request = format!("ws://{}/{secret}/socket", self.host).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        tungstenite::client(request, self.stream()).ok().map(|(socket, _)| Socket(socket))
    }

    fn socket(&self) -> Socket {
        self.socket_from(&format!("http://{}", self.host), &self.secret).unwrap()
    }
}

struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// A reply, or else why the server has closed the socket.
    fn ask(&mut self, command: &str) -> String {
        // The server may have closed the socket already.
        let _ = self.0.send(Message::text(command));
        match self.0.read() {
            Ok(Message::Text(text)) => text.trim_end().to_owned(),
            Ok(Message::Close(Some(frame))) => format!("closed: {}", frame.reason),
            other => format!("closed: {other:?}"),
        }
    }
}

#[test]
fn every_file_of_the_page_is_served_and_no_other() {
    let (gui, web) = (Gui::start(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("web"));
    assert_matches("HTTP/1.1 200 …content-security-policy: default-src 'self'…<title>Sowflip</title>…", &gui.get(""));
    for folder in ["board", "drawing"] {
        for path in web.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = format!("{folder}/{}", path.file_name().unwrap().display());
            assert_eq!(
                gui.get(&name).ends_with(&std::fs::read_to_string(&path).unwrap()),
                !name.ends_with(".ts"),
                "{name}"
            );
        }
    }
    for name in ["file", "../Cargo.toml", "board/../../Cargo.toml", "board/%2e%2e/build.sh"] {
        assert_matches("HTTP/1.1 404 …", &gui.get(name));
    }
}

#[test]
fn another_host_origin_or_secret_is_refused() {
    let gui = Gui::start(&[]);
    let (page, own, port) =
        (format!("/{}/", gui.secret), format!("Host: {}", gui.host), gui.host.split(':').nth(1).unwrap());
    assert_matches("HTTP/1.1 200 …", &gui.request(&page, &format!("Host: localhost:{port}")));
    assert_matches("HTTP/1.1 307 …", &gui.request(page.trim_end_matches('/'), &own));
    for (path, headers) in [
        ("/", own.clone()),
        ("/board/main.js", own.clone()),
        (&page[..page.len() - 2], own.clone()),
        (&page, format!("Host: example.org:{port}")),
        (&page, "Host: 127.0.0.1".to_owned()),
        (&page, format!("{own}\r\nOrigin: http://example.org")),
        (&page, format!("{own}\r\nOrigin: null")),
    ] {
        let response = gui.request(path, &headers);
        assert!(
            response.starts_with("HTTP/1.1 403") && !response.contains(&gui.secret),
            "{path} {headers}: {response}"
        );
    }
    assert!(gui.socket_from("http://example.org", &gui.secret).is_none());
    assert!(gui.socket_from(&format!("http://{}", gui.host), "guess").is_none());
    assert_ne!(gui.secret, Gui::start(&[]).secret);
}

#[test]
fn an_unusual_request_gets_its_status_and_a_silent_client_holds_up_no_other() {
    let gui = Gui::start(&[]);
    let _silent = gui.stream();
    let (page, own) = (format!("/{}/", gui.secret), format!("Host: {}", gui.host));
    assert_matches("HTTP/1.1 200 …no-cache\r\n\r\n", &gui.request_by("HEAD", &page, &own));
    assert_matches("HTTP/1.1 405 …", &gui.request_by("POST", &page, &own));
    assert_matches("HTTP/1.1 403 …", &gui.request_by("POST", "/", &own));
    assert_matches("HTTP/1.1 400 …", &gui.request(&page, "no header"));
    assert_matches("HTTP/1.1 400 …", &gui.get("socket"));
}

#[test]
fn a_socket_is_read_during_a_search_and_closed_after_quit() {
    let gui = Gui::start(&[]);
    let mut socket = gui.socket();
    assert_eq!(socket.ask("name\nanalyze 1 infinite"), "= Sowflip");
    socket.0.send(Message::Ping("hello".into())).unwrap();
    assert_eq!(socket.0.read().unwrap(), Message::Pong("hello".into()));
    assert_matches("= …", &socket.ask("stop"));
    assert_eq!(socket.ask("quit"), "=");
    assert_eq!(socket.0.read().unwrap().to_string().trim_end(), "=");
    assert!(socket.0.read().unwrap().is_close());
}

#[test]
fn a_page_gets_no_files_and_no_more_than_the_machine_has() {
    let (gui, folder) = (Gui::start(&[]), tempfile::tempdir().unwrap());
    let (mut socket, game) = (gui.socket(), folder.path().join("game.txt"));
    assert_matches("? …writes no files", &socket.ask(&format!("save \"{}\"", game.display())));
    assert!(!game.exists());
    std::fs::write(&game, "f5d6").unwrap();
    for command in ["load", "loadsgf", "setoption bookfile", "setoption tablebase"] {
        assert!(socket.ask(&format!("{command} \"{}\"", game.display())).starts_with('?'));
    }
    assert_matches("? bookfile cannot be set here", &socket.ask("setoption bookfile x"));
    let cores = std::thread::available_parallelism().unwrap().get();
    assert_eq!(socket.ask(&format!("setoption threads {}", cores.min(256))), "=");
    assert!(socket.ask(&format!("setoption threads {}", cores + 1)).starts_with("? threads must be"));
    assert_matches("? hash must be at most … here", &socket.ask("setoption hash 16000000"));

    let mut reply = socket.ask("uci\nsetoption name Hash value 16000000");
    while !reply.contains("error") {
        reply = socket.0.read().unwrap().to_string();
    }
    assert_matches("…hash must be at most…", &reply);
}

#[test]
fn each_socket_has_an_engine_that_ends_with_it() {
    let gui = Gui::start(&["--set", "hash=1"]);
    let mut sockets: Vec<Socket> = (0..24).map(|_| gui.socket()).collect();
    for socket in &mut sockets {
        assert_eq!(socket.ask("play f5"), "=");
    }
    assert_matches("closed: …", &gui.socket().ask("name"));

    // Neither of these searches would ever end.
    assert_eq!(sockets.pop().unwrap().ask("name\nsolve\nperft 60"), "= Sowflip");
    let started = std::time::Instant::now();
    while gui.socket().ask("legal") != "= d3 c4 f5 e6" {
        assert!(started.elapsed() < WAIT_LIMIT, "the engine has not freed its slot");
    }
    assert_matches("closed: …", &sockets[0].ask(&"x".repeat(3 << 20)));
    assert_eq!(sockets[1].ask("legal"), "= f4 d6 f6");
}

#[test]
fn only_a_file_of_games_is_offered() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("my game.txt");
    let fails = |why: &str| {
        let output = run(&["gui", "--no-open", "--port", "0", game.to_str().unwrap()], "");
        assert_eq!((output.code, output.stdout.as_str()), (Some(1), ""));
        assert_matches(why, &output.stderr);
    };
    fails("error: cannot read …my game.txt…");
    std::fs::write(&game, "f5d6f5").unwrap();
    fails("error: …my game.txt:1…f5…");
    std::fs::write(&game, "f5d6").unwrap();
    let gui = Gui::start(&[game.to_str().unwrap()]);
    assert!(gui.get("file").ends_with("\r\n\r\nf5d6") && gui.get("file-name").ends_with("\r\n\r\nmy game.txt"));

    let taken = run(&["gui", "--no-open", "--port", gui.host.split(':').nth(1).unwrap()], "");
    assert_matches("error: cannot listen on port …", &taken.stderr);
}

/// A script stands in for the program that starts the browser. It notes its arguments and its process group.
#[test]
#[cfg(target_os = "linux")]
fn the_browser_starts_detached_and_gets_the_secret_in_a_private_file() {
    use std::os::unix::fs::PermissionsExt;

    let home = tempfile::tempdir().unwrap();
    let (launcher, noted) = (home.path().join("xdg-open"), home.path().join("noted"));
    std::fs::write(&launcher, "#!/bin/sh\nread -r stat </proc/self/stat\necho \"$*|$stat\" >\"$HOME/noted\"\n")
        .unwrap();
    std::fs::set_permissions(&launcher, std::fs::Permissions::from_mode(0o755)).unwrap();
    let gui = Gui::of(Session::spawn(
        common::sowflip(&["gui", "--port", "0"]).env("PATH", home.path()).env("HOME", home.path()),
    ));
    let wait_until = |condition: &dyn Fn() -> bool| {
        let started = std::time::Instant::now();
        while !condition() {
            assert!(started.elapsed() < WAIT_LIMIT);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    };
    wait_until(&|| std::fs::read_to_string(&noted).is_ok_and(|text| text.ends_with('\n')));

    let noted = std::fs::read_to_string(&noted).unwrap();
    let (page, stat) = noted.split_once('|').unwrap();
    let group = |stat: &str| stat.rsplit(") ").next().unwrap().split(' ').nth(2).unwrap().to_owned();
    assert_ne!(group(stat), group(&std::fs::read_to_string("/proc/self/stat").unwrap()));
    assert!(!page.contains(&gui.secret) && std::fs::read_to_string(page).unwrap().contains(&gui.secret));
    assert_eq!(std::fs::metadata(page).unwrap().permissions().mode() & 0o077, 0);
    assert!(gui.get("").starts_with("HTTP/1.1 200"));
    wait_until(&|| !Path::new(page).exists());
}
