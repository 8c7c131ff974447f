//! What the WebAssembly module imports and exports. `page/engine/module.js` is the other side.

use std::{cell::RefCell, mem};

use pentad_app::{Knowledge, Session, service::Request};
use pentad_core::{engine::Settings, limits::hosted_control};

/// Half of the native size, since a phone must find it in one piece and never gets it back.
const TABLE_BYTES: usize = 128 << 20;

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static SESSION: RefCell<Session> = {
        let mut settings = Settings::default();
        settings.table_bytes = TABLE_BYTES;
        RefCell::new(Session::new(settings, Knowledge::default()))
    };
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn say(line: *const u8, length: usize);
    safe fn is_cancelled() -> bool;
}

/// Where the host is to write its next request.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        request.resize(length, 0);
        request.as_mut_ptr()
    })
}

/// Answers that request, through `say`.
#[unsafe(no_mangle)]
extern "C" fn ask() {
    let mut send = |line: String| say(line.as_ptr(), line.len());
    let control = hosted_control(|| is_cancelled());
    let answer = Request::parse(&REQUEST.with_borrow_mut(mem::take)).map(|request| {
        SESSION.with_borrow_mut(|session| session.answer(request, &control, &mut send))
    });
    send(answer.unwrap_or_else(|refusal| refusal));
}
