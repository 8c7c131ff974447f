//! The page's files, which are part of the program.

use include_dir::{Dir, File, include_dir};
use pentad_core::render::SHARED_WITH_THE_BOARD;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The media type and the content of the file at this path.
pub fn file(path: &str) -> Option<(&'static str, &'static [u8])> {
    let wanted = match path.strip_prefix('/')? {
        "" => "index.html",
        // The static site's client starts WebAssembly workers. This one asks the server.
        "engine/client.js" => "engine/served.js",
        name => name,
    };
    let shared = || SHARED_WITH_THE_BOARD.iter().find(|file| file.0 == wanted).map(|file| file.1);
    let bytes = PAGE.get_file(wanted).map(File::contents).or_else(shared)?;
    let kind = match wanted.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "json" | "webmanifest" => "application/json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        _ => return None,
    };
    Some((kind, bytes))
}
