//! Reads key by key, because the terminal's own line editing waits for Enter, and truncates a long
//! line.

use std::io::{self, Read, Write};

use rustix::process::{Signal, getpid, kill_process};
use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
};

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

/// Holds the terminal's original mode, to restore it.
pub struct Keyboard(Option<Termios>);

impl Keyboard {
    pub fn new() -> Self {
        Self(tcgetattr(io::stdin()).ok())
    }

    /// With `wait` false, a read gives up after a tenth of a second.
    fn set_mode(&self, wait: bool) {
        let Some(mut mode) = self.0.clone() else {
            return;
        };
        mode.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        mode.special_codes[SpecialCodeIndex::VMIN] = wait.into();
        mode.special_codes[SpecialCodeIndex::VTIME] = (!wait).into();
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &mode);
    }

    fn restore(&self) {
        if let Some(mode) = &self.0 {
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, mode);
        }
    }

    /// Appends all that is typed before a pause, so that no part of a paste is left for the shell
    /// to run. Returns false at the end of the input.
    pub fn read_burst(&mut self, text: &mut Vec<u8>) -> bool {
        let mut keys = [0; 4096];
        let mut has_read = false;
        loop {
            self.set_mode(!has_read);
            let Ok(count @ 1..) = io::stdin().read(&mut keys) else {
                return has_read;
            };
            has_read = true;
            let mut echo = Vec::new();
            let goes_on = keys[..count]
                .iter()
                .all(|&key| self.press(key, text, &mut echo));
            let _ = io::stderr().write_all(&echo);
            if !goes_on {
                return false;
            }
        }
    }

    /// False if the key ends the input.
    fn press(&self, key: u8, text: &mut Vec<u8>, echo: &mut Vec<u8>) -> bool {
        match key {
            CTRL_C => {
                self.restore();
                let _ = kill_process(getpid(), Signal::INT);
                text.clear();
            }
            CTRL_D => {}
            BACKSPACE | DELETE => {
                while text.pop_if(|byte| continues_a_character(*byte)).is_some() {}
                if text.pop_if(|byte| *byte != b'\n').is_some() {
                    echo.extend([BACKSPACE, b' ', BACKSPACE]);
                }
            }
            _ => {
                text.push(key);
                echo.push(if key == ESCAPE { b'?' } else { key });
            }
        }
        key != CTRL_C && key != CTRL_D
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.restore();
    }
}

/// Whether it is a continuation byte in UTF-8.
fn continues_a_character(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}
