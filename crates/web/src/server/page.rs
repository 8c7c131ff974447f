//! The page's files, which are part of the program.

use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The media type and the content of the file at this path.
pub fn file(path: &str) -> Option<(&'static str, &'static [u8])> {
    let wanted = match path.strip_prefix('/')? {
        "" => "index.html",
        // The static site's client starts WebAssembly workers. This one asks the server.
        "engine/client.js" => "engine/served.js",
        name => name,
    };
    let bytes = PAGE.get_file(wanted)?.contents();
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
