//! The engine as a WebAssembly module. `runtime.js` implements the imports and calls the exports.
//!
//! The session is ordinary blocking code. When `receive` or `fetch` has to wait, Binaryen's Asyncify
//! suspends the whole module, so that JavaScript's event loop can run.

use std::cell::RefCell;
use std::time::Duration;

use sowflip::{Remote, Session, web};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    fn print(text: *const u8, length: usize);
    /// Throws a JavaScript error with this message.
    fn fail(text: *const u8, length: usize) -> !;
    /// Returns the length of the input that has arrived, or -1 at the end of the input. `copy_string` gets the text.
    safe fn receive(blocking: bool) -> isize;
    /// Fills `file` and returns 0, or returns the length of an error message. `copy_string` gets the message.
    fn fetch(name: *const u8, length: usize, file: *mut u8, size: usize) -> usize;
    /// Copies the string whose length `receive` or `fetch` has just returned.
    fn copy_string(buffer: *mut u8);
}

thread_local! {
    /// Passes input to the session. Dropping it ends the input.
    static REMOTE: RefCell<Option<Remote>> = const { RefCell::new(None) };
}

/// Answers commands until `quit` or the end of the input.
#[unsafe(no_mangle)]
extern "C" fn run_session() {
    install_hooks();
    let session = Session::new(print_line).unwrap_or_else(|error| throw(&error.to_string()));
    REMOTE.set(Some(session.remote()));
    session.run();
}

#[unsafe(no_mangle)]
extern "C" fn bench() {
    install_hooks();
    let result = web::bench(|line| {
        print_line(line);
        Ok(())
    });
    if let Err(error) = result {
        throw(&format!("{error:#}"));
    }
}

/// Allocates the buffer in which Asyncify saves the call stack. Asyncify expects the first two words
/// to hold the start and end addresses of the rest.
#[unsafe(no_mangle)]
extern "C" fn allocate_stack_buffer() -> *mut usize {
    const WORDS: usize = 1 << 18;
    let buffer = vec![0; WORDS].leak();
    let stack = buffer[2..].as_ptr_range();
    buffer[0] = stack.start.addr();
    buffer[1] = stack.end.addr();
    buffer.as_mut_ptr()
}

fn install_hooks() {
    std::panic::set_hook(Box::new(|panic| throw(&panic.to_string())));
    sowflip::set_clock(|| Duration::from_micros((milliseconds() * 1000.0) as u64));
    web::LISTENER.get_or_init(|| poll_input);
    web::SOURCE.get_or_init(|| load_file);
}

fn poll_input(blocking: bool) {
    match usize::try_from(receive(blocking)) {
        Ok(0) => {}
        Ok(length) => REMOTE.with_borrow(|remote| {
            if let Some(remote) = remote {
                remote.send(&host_string(length));
            }
        }),
        Err(_) => REMOTE.set(None),
    }
}

fn load_file(name: &str, file: &mut [u8]) -> Result<(), String> {
    // SAFETY: the host stays within both slices.
    match unsafe { fetch(name.as_ptr(), name.len(), file.as_mut_ptr(), file.len()) } {
        0 => Ok(()),
        length => Err(host_string(length)),
    }
}

fn host_string(length: usize) -> String {
    let mut bytes = vec![0; length];
    // SAFETY: the host writes exactly the `length` bytes that it announced.
    unsafe { copy_string(bytes.as_mut_ptr()) };
    String::from_utf8_lossy(&bytes).into_owned()
}

fn print_line(line: &str) {
    // SAFETY: the host only reads the text.
    unsafe { print(line.as_ptr(), line.len()) }
}

fn throw(message: &str) -> ! {
    // SAFETY: the host only reads the text, and then throws.
    unsafe { fail(message.as_ptr(), message.len()) }
}
