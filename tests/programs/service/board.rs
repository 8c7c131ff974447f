use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    rc::Rc,
};

use tempfile::TempDir;

use crate::launch::{Launch, Running, pentad, wait_until};

const INFO: &str = r#"{"task":"info"}"#;
const ID: &str = "/0123456789abcdef0123456789abcdef";

struct Board {
    program: Running,
    host: String,
    token: String,
    data: Rc<TempDir>,
}

impl Board {
    fn start(arguments: &[&str]) -> Self {
        Self::start_with(Rc::new(tempfile::tempdir().unwrap()), arguments)
    }

    fn start_with(data: Rc<TempDir>, arguments: &[&str]) -> Self {
        let mut command = pentad("board --no-open --port 0 --data");
        let mut program = command.arg(data.path().join("board")).args(arguments).start();
        let address = program.output().lines().next().unwrap().unwrap();
        let ["http:", "", host, token, ""] = Vec::from_iter(address.split('/'))[..] else {
            panic!("{address}")
        };
        Self { program, host: host.into(), token: token.into(), data }
    }

    /// Sends a request in which `HOST` and `TOKEN` stand for the right ones.
    fn open(&self, head: &str, body: &str) -> TcpStream {
        let head = head.replace("HOST", &self.host).replace("TOKEN", &self.token);
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream
            .write_all(format!("{}\r\n\r\n{body}", head.replace('\n', "\r\n")).as_bytes())
            .unwrap();
        stream
    }

    fn response(&self, head: &str, body: &str) -> (u16, String) {
        let mut text = String::new();
        self.open(head, body).read_to_string(&mut text).unwrap();
        (text[9..12].parse().unwrap(), text)
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.response(&format!("GET {path} HTTP/1.1\nHost: HOST"), "")
    }

    /// The body of the answer to a request about documents.
    fn documents(&self, method: &str, path: &str, body: &str) -> String {
        let length = body.len();
        let head = format!(
            "{method} /TOKEN/documents{path} HTTP/1.1\nHost: HOST\nContent-Length: {length}"
        );
        self.response(&head, body).1.split_once("\r\n\r\n").unwrap().1.into()
    }

    fn post(&self, path: &str, headers: &str, body: &str) -> (u16, String) {
        self.response(&post_head(path, headers, body), body)
    }
}

fn post_head(path: &str, headers: &str, body: &str) -> String {
    format!("POST {path} HTTP/1.1\nContent-Length: {}{headers}", body.len())
}

#[test]
fn a_wrong_token_host_or_origin_is_refused() {
    let (board, other) = (Board::start(&[]), Board::start(&[]));
    assert!(board.host.starts_with("127.0.0.1:") && board.token.len() == 32);
    let localhost = board.host.replace("127.0.0.1", "localhost");
    for headers in [
        "\nHost: HOST".to_owned(),
        "\nHost: HOST\nOrigin: http://HOST".to_owned(),
        format!("\nHost: {localhost}\nOrigin: http://{localhost}"),
    ] {
        let (status, text) = board.post("/TOKEN/ask", &headers, INFO);
        assert!(status == 200 && text.contains(r#""result""#), "{text}");
    }

    let assert_refused = |(status, text): (u16, String), what: &str| {
        assert!(status == 403 && text.contains(&format!("wrong {what}")), "{text}");
    };
    for prefix in ["", "/TOKEN0", &format!("/{}", &board.token[1..]), &format!("/{}", other.token)]
    {
        assert_refused(board.post(&format!("{prefix}/ask"), "\nHost: HOST", INFO), "token");
        assert_refused(board.get(&format!("{prefix}/")), "token");
        assert_refused(board.get(&format!("{prefix}/file")), "token");
        assert_refused(board.get(&format!("{prefix}/documents")), "token");
        assert_refused(
            board.post(&format!("{prefix}/resources"), "\nHost: HOST", "[1,16]"),
            "token",
        );
    }
    let rebound = format!("\nHost: {}", board.host.replace("127.0.0.1", "site.example"));
    for headers in ["", &rebound, "\nHost: 127.0.0.1", "\nHost: HOST\nHost: site.example"] {
        assert_refused(board.post("/TOKEN/ask", headers, INFO), "Host");
    }
    for origin in
        ["null", "http://site.example", "http://HOST.example", "https://HOST", "http://127.0.0.1"]
    {
        let headers = format!("\nHost: HOST\nOrigin: {origin}");
        assert_refused(board.post("/TOKEN/ask", &headers, INFO), "Origin");
        for request in
            [format!("PUT /TOKEN/documents{ID}/0"), format!("DELETE /TOKEN/documents{ID}")]
        {
            assert_refused(board.response(&format!("{request} HTTP/1.1{headers}"), ""), "Origin");
        }
    }
    let (status, page) = board.response("GET /old/ HTTP/1.1\nHost: HOST\nAccept: text/html", "");
    assert!(status == 403 && page.contains("Your work is kept") && !page.contains(&board.token));
}

#[test]
fn an_oversized_request_is_refused_and_the_next_one_works() {
    let (board, limit) = (Board::start(&[]), 64 << 20);
    let head = "POST /TOKEN/ask HTTP/1.1\nHost: HOST";
    for length in [limit + 1, usize::MAX / 2] {
        assert_eq!(board.response(&format!("{head}\nContent-Length: {length}"), "").0, 413);
    }
    let chunked = |body: &str| {
        let chunks = format!("{:x}\r\n{body}\r\n0\r\n\r\n", body.len());
        board.response(&format!("{head}\nTransfer-Encoding: chunked"), &chunks).0
    };
    assert_eq!((chunked(&" ".repeat(limit + 1)), chunked(INFO)), (413, 200));
}

#[test]
fn only_the_page_and_the_given_file_are_served() {
    let folder = tempfile::tempdir().unwrap();
    let [game, letter] = ["game.txt", "letter.txt"].map(|name| folder.path().join(name));
    fs::write(&game, "h8i9").unwrap();
    fs::write(&letter, "Dear Ada").unwrap();
    let board = Board::start(&[game.to_str().unwrap()]);
    assert!(board.get("/TOKEN/file").1.contains(r#"{"base64":"aDhpOQ==","name":"game.txt"}"#));
    let (status, client) = board.get("/TOKEN/engine/client.js");
    assert!(status == 200 && client.contains("text/javascript") && client.contains("../ask"));
    assert_eq!((board.get("/TOKEN").0, board.get("/TOKEN/graph.js").0), (302, 200));
    for path in ["letter.txt", "Cargo.toml", "../Cargo.toml", "engine/../../Cargo.toml"] {
        assert_eq!(board.get(&format!("/TOKEN/{path}")).0, 404, "{path}");
    }
    assert!(pentad("board --no-open").arg(&letter).run().refusal().contains("no game found"));
}

#[test]
fn a_search_streams_holds_up_nobody_and_ends_when_its_caller_leaves() {
    let board = Board::start(&[]);
    let endless = r#"{"task":"search","position":"h8i9","time_ms":86400000}"#;
    let stream = board.open(&post_head("/TOKEN/ask", "\nHost: HOST", endless), endless);
    let mut lines = BufReader::new(&stream).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains(r#""progress""#)));
    for request in [INFO, r#"{"task":"search","nodes":100}"#] {
        assert!(board.post("/TOKEN/ask", "\nHost: HOST", request).1.contains(r#""result""#));
    }
    let searches = || {
        let threads = fs::read_dir(format!("/proc/{}/task", board.program.id())).unwrap();
        let mut names = threads.flat_map(|thread| fs::read(thread?.path().join("comm")));
        names.any(|name| name == b"answer\n")
    };
    if cfg!(target_os = "linux") {
        assert!(searches());
        drop(lines);
        drop(stream);
        wait_until("the search has ended", || !searches());
    }
}

#[test]
fn of_two_servers_that_edit_a_document_the_second_is_told() {
    let one = Board::start(&[]);
    let other = Board::start_with(one.data.clone(), &[]);
    let put = |board: &Board, at: u32, body| board.documents("PUT", &format!("{ID}/{at}"), body);
    assert_eq!(
        (one.documents("GET", "", ""), put(&one, 2, "1\nb\n")),
        ("[]".into(), "false".into())
    );
    assert_eq!([put(&one, 0, "1\na\n"), put(&one, 2, "2\nb\n")], ["true"; 2]);
    assert_eq!(
        [put(&other, 2, "3\nc\n"), put(&other, 2, "3\n"), put(&other, 9, "3\nc\n")],
        ["false"; 3]
    );
    // An answer was lost, so the same line comes again with one more.
    assert_eq!(put(&one, 2, "4\nb\nd\n"), "true");
    // A crash has left half a line.
    assert_eq!([put(&one, 6, "4\nhalf"), put(&other, 6, "5\ne\n")], ["true"; 2]);
    assert_eq!(other.documents("GET", ID, ""), "a\nb\nd\ne\n");
    assert_eq!(one.documents("GET", "", ""), format!(r#"[{{"card":5,"id":"{}"}}]"#, &ID[1..]));

    let folder = one.data.path().join("board");
    #[cfg(unix)]
    for path in fs::read_dir(&folder).unwrap().map(|it| it.unwrap().path()).chain([folder.clone()])
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
    for path in ["/../0", "/name/0", ID] {
        assert_eq!(one.documents("PUT", path, "1\na\n"), "there is no such request");
    }
    one.documents("DELETE", ID, "");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn the_page_chooses_the_threads_and_the_memory() {
    let board = Board::start(&["--threads", "1"]);
    let set = |body| board.post("/TOKEN/resources", "\nHost: HOST", body);
    assert!(set("[null,32]").1.ends_with("[1,32]") && set("[2,null]").1.ends_with("[2,32]"));
    assert_eq!([set("[0,32]").0, set("[1,1000000]").0, set("no").0], [400; 3]);
}
