//! `trefoil play`, through plain HTTP on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::sources::png;
use crate::support::{LEVEL, LEVEL_PATH, Project, script};

/// Only so that a broken server fails a test and does not hang it.
const PATIENCE: Duration = Duration::from_secs(120);

struct Server {
    process: Child,
    /// Such as `127.0.0.1:40000`.
    address: String,
}

struct Answer {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Server {
    fn start(project: &Project) -> Self {
        Self::spawn(project.command(&["play", "--port", "0", "--no-open"]))
    }

    fn spawn(command: std::process::Command) -> Self {
        Self::spawn_logging(command, Stdio::null())
    }

    fn spawn_logging(mut command: std::process::Command, log: Stdio) -> Self {
        let process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut server = Self { process, address: String::new() };
        let mut url = String::new();
        BufReader::new(server.process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        assert!(url.starts_with("http://127.0.0.1:"), "the URL comes first: {url:?}");
        server.address = url["http://".len()..].trim_end_matches(['/', '\n']).to_owned();
        server
    }

    /// Sends a request as it is given, where `OWN` and `PORT` stand for this server's.
    /// HTTP/1.0 keeps the answer in one piece.
    fn open(&self, request: &str, headers: &[&str]) -> (String, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let port = self.address.rsplit(':').next().unwrap();
        let headers: String = headers.iter().flat_map(|header| [*header, "\r\n"]).collect();
        let headers = headers.replace("OWN", &self.address).replace("PORT", port);
        stream.write_all(format!("{request} HTTP/1.0\r\n{headers}\r\n").as_bytes()).unwrap();
        let mut reader = BufReader::new(stream);
        let mut head = String::new();
        while reader.read_line(&mut head).unwrap() > "\r\n".len() {}
        (head, reader)
    }

    fn ask(&self, request: &str, headers: &[&str]) -> Answer {
        let (head, mut reader) = self.open(request, headers);
        let mut body = Vec::new();
        reader.read_to_end(&mut body).unwrap();
        Answer { status: status(&head), head, body }
    }

    fn get(&self, path: &str) -> Answer {
        self.ask(&format!("GET {path}"), &["Host: OWN"])
    }

    /// The events that follow the first build.
    fn events(&self) -> impl Iterator<Item = Value> + use<> {
        self.get("/game.json");
        let (_, reader) = self.open("GET /events", &["Host: OWN"]);
        // The server writes a comment every 15 s to a quiet stream, which would defeat the timeout.
        let lines = reader.lines().take(64).map(Result::unwrap);
        lines.filter_map(|line| Some(serde_json::from_str(line.strip_prefix("data: ")?).unwrap()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn status(head: &str) -> u16 {
    head.split(' ').nth(1).unwrap().parse().unwrap()
}

#[test]
fn serves_the_page_the_game_and_its_models() {
    let project = Project::demo();
    let server = Server::start(&project);
    for (path, kind) in [
        ("/?manual", "text/html"),
        ("/play.js", "text/javascript"),
        ("/trefoil_wasm_bg.wasm", "application/wasm"),
    ] {
        let answer = server.get(path);
        assert_eq!(answer.status, 200, "{path}");
        assert!(answer.head.contains(kind) && !answer.body.is_empty(), "{path}");
    }
    let game: Value = serde_json::from_slice(&server.get("/game.json").body).unwrap();
    let hash = game["models"]["assets/barrel.glb"]["hash"].as_str().unwrap();
    assert!(server.get(&format!("/cooked/{hash}.glb")).body.starts_with(b"glTF"));
}

#[test]
fn a_models_images_lie_beside_it_and_saved_settings_reload_it() {
    let project = Project::demo();
    project.gltf("assets/wall.gltf", 1.0, Some("wall.png"));
    project.write("assets/wall.png", png(1));
    project.write(LEVEL_PATH, LEVEL.replace("barrel.glb", "wall.gltf").replace("hull", "box"));
    let server = Server::start(&project);
    let wall = || {
        let game: Value = serde_json::from_slice(&server.get("/game.json").body).unwrap();
        game["models"]["assets/wall.gltf"].clone()
    };
    let glb = server.get(&format!("/cooked/{}.glb", wall()["hash"].as_str().unwrap())).body;
    let uri = format!("{:016x}.png", trefoil_core::content_hash(&png(1)));
    assert!(String::from_utf8_lossy(&glb).contains(&format!("\"{uri}\"")));
    let image = server.get(&format!("/cooked/{uri}"));
    assert!(image.head.contains("image/png") && image.body == png(1));
    assert!(project.dir().join(".trefoil/cache").join(uri).is_file());

    let mut events = server.events();
    project.settings("assets/import.json", json!({ "scale": 3 }));
    assert_eq!(events.next().unwrap()["type"], "reload");
    assert_eq!(wall()["max"][0], 3.0);
}

#[test]
fn answers_only_its_own_page() {
    let project = Project::demo();
    let server = Server::start(&project);
    let own: [&[&str]; 3] = [
        &["Host: OWN", "Origin: http://OWN", "Sec-Fetch-Site: same-origin"],
        &["Host: localhost:PORT", "Origin: http://localhost:PORT"],
        &["Host: OWN", "Sec-Fetch-Site: none"],
    ];
    let foreign: [&[&str]; 13] = [
        &[],
        &["Host: other.example"],
        &["Host: other.example:PORT", "Origin: http://other.example:PORT"],
        &["Host: localhost.other.example:PORT"],
        &["Host: 127.0.0.1.other.example:PORT"],
        &["Host: other.example@OWN"],
        &["Host: 127.0.0.1:1"],
        &["Host: OWN", "Host: other.example"],
        &["Host: OWN", "Origin: http://other.example"],
        &["Host: OWN", "Origin: http://127.0.0.1:1"],
        &["Host: OWN", "Origin: null"],
        &["Host: OWN", "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: script"],
        &["Host: OWN", "Sec-Fetch-Site: same-site", "Sec-Fetch-Dest: iframe"],
    ];
    for path in ["/", "/play.js", "/game.json", "/events"] {
        let status = |headers| status(&server.open(&format!("GET {path}"), headers).0);
        own.iter().for_each(|headers| assert_eq!(status(headers), 200, "{path} {headers:?}"));
        foreign.iter().for_each(|headers| assert_eq!(status(headers), 403, "{path} {headers:?}"));
    }

    let link = ["Host: OWN", "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"];
    assert_eq!(server.ask("GET /", &link).status, 200);
    assert_eq!(server.ask("GET /game.json", &link).status, 403);
    assert_eq!(server.ask("POST /game.json", &["Host: OWN"]).status, 405);
}

#[test]
fn serves_no_file_by_its_path() {
    let project = Project::demo();
    project.write("private.js", "private");
    project.write("../private.js", "private");
    for name in ["index.html", "sdk.js"] {
        project.write(&format!("../bundle/{name}"), "");
    }
    let mut from_disk = project.command(&["play", "--port", "0", "--no-open"]);
    from_disk.env("TREFOIL_BUNDLE", project.outer().join("bundle"));
    let absolute = project.outer().join("private.js").display().to_string();
    let absolute: String = absolute.bytes().map(|byte| format!("%{byte:02x}")).collect();

    for server in [Server::start(&project), Server::spawn(from_disk)] {
        assert_eq!(server.get("/index.html").status, 200);
        for path in [
            "project.json",
            "private.js",
            "assets/barrel.glb",
            "../private.js",
            "%2e%2e%2fprivate.js",
            "..%5cprivate.js",
            "cooked/../private.js",
            "cooked/..%2fassets%2fbarrel.glb",
            "view/1/private.js",
            "addons/..%2fprivate.js",
            "cooked/0000000000000000.glb",
            &absolute,
        ] {
            assert_eq!(server.get(&format!("/{path}")).status, 404, "{path}");
        }
    }
}

#[test]
fn a_saved_script_is_swapped_and_a_saved_level_reloads() {
    let project = Project::demo();
    project.write("scripts/say.ts", script("console.log(\"before\");"));
    let server = Server::start(&project);
    let mut events = server.events();

    project.write("scripts/say.ts", script("console.log(\"after\");"));
    let swap = events.next().unwrap();
    assert_eq!(swap["type"], "scripts");
    assert!(swap["scripts"]["code"].as_str().unwrap().contains("after"));

    project.write(LEVEL_PATH, LEVEL.replace("\"Floor\"", "\"Ice\""));
    assert_eq!(events.next().unwrap(), json!({ "type": "reload" }));
    assert!(String::from_utf8(server.get("/game.json").body).unwrap().contains("Ice"));
}

#[test]
fn a_saved_view_script_is_swapped_alone() {
    let project = Project::demo();
    project.write("scripts/view/hud.ts", "document.title = 'before';");
    let server = Server::start(&project);
    let mut events = server.events();

    project.write("scripts/view/hud.ts", "document.title = 'after' as string;");
    let swap = events.next().unwrap();
    assert_eq!(swap["views"]["entries"], json!(["scripts/view/hud.ts"]));
    assert!(
        server.get("/view/2/scripts/view/hud.ts").body.starts_with(b"document.title = \"after\";")
    );
    assert!(server.get("/addons/objects/SkyMesh.js").head.contains("text/javascript"));

    project.write("scripts/view/hud.ts", "import './gone';");
    assert_eq!(events.next().unwrap()["problems"][0]["code"], "T0305");
    assert_eq!(project.json(1, "check")["diagnostics"][0]["file"], "scripts/view/hud.ts");
}

#[test]
fn a_broken_save_is_shown_until_it_is_mended() {
    let project = Project::demo();
    let server = Server::start(&project);
    let mut events = server.events();

    project.write(LEVEL_PATH, "{ oops");
    let broken = events.next().unwrap();
    assert_eq!(broken["problems"][0]["file"], LEVEL_PATH);
    let answer = server.get("/game.json");
    assert_eq!(answer.status, 422);
    assert_eq!(serde_json::from_slice::<Value>(&answer.body).unwrap(), broken["problems"]);

    project.write(LEVEL_PATH, LEVEL);
    assert_eq!(events.next().unwrap(), json!({ "type": "problems", "problems": [] }));
    assert_eq!(server.get("/game.json").status, 200);
}

#[test]
fn a_project_that_starts_broken_is_served_all_the_same() {
    let project = Project::demo();
    project.write(LEVEL_PATH, "{ oops");
    let server = Server::start(&project);
    let mut events = server.events();
    assert_eq!((server.get("/").status, server.get("/game.json").status), (200, 422));
    project.write(LEVEL_PATH, LEVEL);
    let mended = events.find(|event| event["type"] != "problems");
    assert_eq!(mended, Some(json!({ "type": "reload" })));
}

#[test]
fn a_port_in_use_is_reported() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let report = Project::demo().json(1, &format!("play --no-open --port {port}"));
    assert_eq!(report["diagnostics"][0]["code"], "T0705");
}

#[test]
fn a_rebuild_says_only_what_is_new() {
    let project = Project::demo();
    let odd = LEVEL.replace("\"PlayerInput\"", "\"Buoyancy\"");
    project.write(LEVEL_PATH, odd.replace("maxSpeed", "maxSped"));
    let command = project.command(&["play", "--port", "0", "--no-open"]);
    let mut server = Server::spawn_logging(command, Stdio::piped());
    let mut events = server.events();
    project.write("play.log", "");
    assert_eq!(events.next().unwrap()["type"], "problems");
    project.write(LEVEL_PATH, odd);

    let log = BufReader::new(server.process.stderr.take().unwrap()).lines().map(Result::unwrap);
    let said: Vec<_> = log.take_while(|line| line != "Reloaded the game").collect();
    assert_eq!(said.len(), 3, "an error, a warning and the verdict: {said:#?}");
}
