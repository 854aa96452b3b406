//! Defers the signals that would end the process, until it has cleaned up.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal;

/// Ctrl-C, and what `kill` sends.
pub const REQUESTS: &[c_int] = &[signal::SIGINT, signal::SIGTERM];
/// What a terminal sends as it closes. Catching it undoes `nohup`.
pub const HANG_UP: &[c_int] = &[
    #[cfg(unix)]
    signal::SIGHUP,
];

/// The last signal that was caught, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on these signals are only recorded, so the work must poll [`is_pending`] often.
pub fn catch(signals: &[c_int]) {
    for &signal in signals {
        // If no handler can be installed, the signal just ends the process.
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize);
    }
}

pub fn is_pending() -> bool {
    CAUGHT.load(Ordering::Relaxed) != 0
}

/// Re-raises any pending signal, so that a shell stops its script too.
pub fn resume() {
    if let signal @ 1.. = CAUGHT.load(Ordering::Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as c_int);
    }
}
