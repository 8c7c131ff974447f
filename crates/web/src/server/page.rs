//! The page's files, which are part of the program.

use pentad_core::render::SHARED_WITH_THE_BOARD;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// The media type and the content of the file at this path.
pub fn file(path: &str) -> Option<(&'static str, &'static [u8])> {
    let wanted = match path.strip_prefix('/')? {
        "" => "index.html",
        // The static site's client starts WebAssembly workers. This one asks the server.
        "engine/client.js" => "engine/served.js",
        name => name,
    };
    let (_, bytes) = FILES.iter().chain(SHARED_WITH_THE_BOARD).find(|(name, _)| *name == wanted)?;
    let kind = match wanted.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "json" | "webmanifest" => "application/json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        _ => "application/octet-stream",
    };
    Some((kind, bytes))
}
