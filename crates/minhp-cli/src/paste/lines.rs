//! Line by line, where the terminal's mode cannot be set.

use std::io::{self, BufRead};

pub struct Keyboard;

impl Keyboard {
    pub fn new() -> Self {
        Self
    }

    /// Adds a line. False at the end of the input.
    pub fn read_burst(&mut self, text: &mut Vec<u8>) -> bool {
        io::stdin()
            .lock()
            .read_until(b'\n', text)
            .is_ok_and(|count| count > 0)
    }
}
