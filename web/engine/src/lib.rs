//! The engine as a WebAssembly module. `runtime.js` is the other side of every function here.
//!
//! The session runs as it would on a thread, and seems to block. In truth `receive` and `fetch` may
//! suspend the whole module, by binaryen's Asyncify, while JavaScript's event loop goes on.

use std::cell::RefCell;
use std::time::Duration;

use sowflip::{Remote, Session, web};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    fn print(text: *const u8, length: usize);
    fn fail(text: *const u8, length: usize) -> !;
    /// The length of the lines that have come, which `take` has; or -1 at the end of the input.
    safe fn receive(waits: bool) -> isize;
    /// Fills `file`, and gives 0. Or else the length of the reason why not; `take` has it.
    fn fetch(name: *const u8, length: usize, file: *mut u8, size: usize) -> usize;
    fn take(text: *mut u8);
}

thread_local! {
    static REMOTE: RefCell<Option<Remote>> = const { RefCell::new(None) };
}

/// Answers lines until `quit` or the end of the input.
#[unsafe(no_mangle)]
extern "C" fn converse() {
    connect();
    let session = Session::new(say).unwrap_or_else(|error| die(&error.to_string()));
    REMOTE.set(Some(session.remote()));
    session.run();
}

#[unsafe(no_mangle)]
extern "C" fn bench() {
    connect();
    let report = web::bench(|line| {
        say(line);
        Ok(())
    });
    if let Err(error) = report {
        die(&format!("{error:#}"));
    }
}

/// Where Asyncify keeps the calls that are suspended: the bounds of that room, and then the room.
#[unsafe(no_mangle)]
extern "C" fn room_for_calls() -> *mut usize {
    const WORDS: usize = 1 << 18;
    let room = vec![0; WORDS].leak();
    let bounds = room[2..].as_ptr_range();
    (room[0], room[1]) = (bounds.start.addr(), bounds.end.addr());
    room.as_mut_ptr()
}

fn connect() {
    std::panic::set_hook(Box::new(|panic| die(&panic.to_string())));
    sowflip::set_clock(|| Duration::from_micros((milliseconds() * 1000.0) as u64));
    web::LISTENER.get_or_init(|| listen);
    web::SOURCE.get_or_init(|| load);
}

fn listen(waits: bool) {
    match usize::try_from(receive(waits)) {
        Ok(0) => {}
        Ok(length) => REMOTE.with_borrow(|remote| remote.iter().for_each(|remote| remote.send(&taken(length)))),
        Err(_) => REMOTE.set(None),
    }
}

fn load(name: &str, file: &mut [u8]) -> Result<(), String> {
    // SAFETY: the host keeps within both slices.
    match unsafe { fetch(name.as_ptr(), name.len(), file.as_mut_ptr(), file.len()) } {
        0 => Ok(()),
        length => Err(taken(length)),
    }
}

fn taken(length: usize) -> String {
    let mut text = vec![0; length];
    // SAFETY: the host writes just as many bytes as it has announced.
    unsafe { take(text.as_mut_ptr()) };
    String::from_utf8_lossy(&text).into_owned()
}

fn say(line: &str) {
    // SAFETY: the host only reads the text.
    unsafe { print(line.as_ptr(), line.len()) }
}

fn die(reason: &str) -> ! {
    // SAFETY: the host only reads the text, and then throws.
    unsafe { fail(reason.as_ptr(), reason.len()) }
}
