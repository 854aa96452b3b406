//! A bounded part of what a child prints, read on a thread so that the child never blocks.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const KEPT_BYTES: usize = 1 << 14;
/// How long to wait for the stream to end. A process that left the group can hold it open for ever.
const PATIENCE: Duration = Duration::from_millis(250);

/// Which part of a long output to keep.
#[derive(Clone, Copy)]
pub enum KeptPart {
    Start,
    End,
}

pub struct Capture {
    kept: Arc<Mutex<VecDeque<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    pub fn start(mut stream: impl Read + Send + 'static, keep: KeptPart) -> Self {
        let kept = Arc::new(Mutex::new(VecDeque::new()));
        let shared = Arc::clone(&kept);
        let reader = thread::spawn(move || {
            let mut buffer = [0; KEPT_BYTES];
            while let Ok(count @ 1..) = stream.read(&mut buffer)
                && let Ok(mut kept) = shared.lock()
            {
                kept.extend(&buffer[..count]);
                let excess = kept.len().saturating_sub(KEPT_BYTES);
                match keep {
                    KeptPart::Start => kept.truncate(KEPT_BYTES),
                    KeptPart::End => drop(kept.drain(..excess)),
                }
            }
        });
        Self { kept, reader }
    }

    pub fn finish(self) -> String {
        let deadline = Instant::now() + PATIENCE;
        while !self.reader.is_finished() && Instant::now() < deadline {
            thread::sleep(Duration::from_micros(50));
        }
        self.kept
            .lock()
            .map(|mut kept| String::from_utf8_lossy(kept.make_contiguous()).into_owned())
            .unwrap_or_default()
    }
}
