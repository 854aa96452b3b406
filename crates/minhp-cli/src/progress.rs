//! One line on standard error for work that lasts over a second, at a terminal only.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use minhp::words::{Language, Message};

const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(120);

#[derive(Default)]
pub struct Progress(Mutex<Option<ProgressBar>>);

impl Progress {
    /// Runs `work`, asking `status` what to show.
    pub fn during<T>(
        language: Language,
        status: impl Fn() -> Message + Send,
        work: impl FnOnce(&Self) -> T,
    ) -> T {
        let progress = &Self::default();
        if !io::stderr().is_terminal() {
            return work(progress);
        }
        thread::scope(|scope| {
            let (_working, done) = channel::<()>();
            let show = move || {
                let mut wait = PATIENCE;
                while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    let line = status().text(language);
                    progress.with_bar(|bar| bar.get_or_insert_with(new_bar).set_message(line));
                    wait = TICK;
                }
                progress.with_bar(|bar| bar.take().iter().for_each(ProgressBar::finish_and_clear));
            };
            // The work matters more than its progress, so a thread that will not start is no error.
            let _ = thread::Builder::new().spawn_scoped(scope, show);
            work(progress)
        })
    }

    /// Hides the line while `print` runs.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.with_bar(|bar| match bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        })
    }

    fn with_bar<T>(&self, action: impl FnOnce(&mut Option<ProgressBar>) -> T) -> T {
        action(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// How many of some things are done.
#[derive(Default)]
pub struct Count {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Count {
    pub fn set(&self, done: usize, total: usize) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub fn has_begun(&self) -> bool {
        self.done.load(Relaxed) > 0
    }

    /// The line at `key`, once there is something to count.
    pub fn status(&self, key: &'static str) -> Message {
        if !self.has_begun() {
            return Message::new("command.working");
        }
        Message::new(key)
            .with("done", self.done.load(Relaxed))
            .with("total", self.total.load(Relaxed))
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("[{elapsed}] {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::new_spinner()
        .with_style(style)
        .with_elapsed(PATIENCE)
}

pub fn reading(input: &minhp::read::Input) -> Message {
    const MB: u64 = 1_000_000;
    let read = input.bytes_read() / MB;
    let size = input.size() / MB;
    if read < size {
        Message::new("command.reading")
            .with("read", read)
            .with("size", size)
    } else {
        Message::new("command.working")
    }
}
