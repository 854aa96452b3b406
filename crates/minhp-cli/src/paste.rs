//! Asks a person at a terminal for a grid, and knows when it is complete.

use minhp::read::{Input, Reader};

use crate::outcome::say;
use keyboard::Keyboard;

pub fn ask(reader: &Reader) -> Vec<u8> {
    say(
        "Paste a grid, such as [[-2,-3,3],[-5,-10,1],[10,30,-5]]. End a table or a map with an empty line.",
    );
    let (mut keyboard, mut text) = (Keyboard::new(), Vec::new());
    while keyboard.read_burst(&mut text) && !is_complete(&String::from_utf8_lossy(&text), reader) {}
    if !text.ends_with(b"\n") {
        say("");
    }
    text
}

fn is_complete(text: &str, reader: &Reader) -> bool {
    let (mut depth, mut deepest, mut has_rows) = (0_usize, 0, false);
    for character in text.chars() {
        match character {
            '[' | '{' | '(' | '【' | '［' => depth += 1,
            ']' | '}' | ')' | '】' | '］' => depth = depth.saturating_sub(1),
            ';' => has_rows |= depth > 0,
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    let text = text.replace('\r', "");
    let is_readable = || reader.read(&Input::from_bytes("", text.as_str())).is_ok();
    // A problem's statement has empty lines before its grid, so one is enough only after a sound grid.
    depth == 0 && (deepest > 1 || has_rows)
        || text.ends_with("\n\n\n")
        || text.ends_with("\n\n") && is_readable()
}

#[cfg(unix)]
mod keyboard {
    //! Key by key: the terminal's own line editing waits for Enter, and cuts a long line short.

    use std::io::{self, Read, Write};

    use rustix::process::{Signal, getpid, kill_process};
    use rustix::termios::{
        LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
    };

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
            let _ = self
                .0
                .as_ref()
                .map(|mode| tcsetattr(io::stdin(), OptionalActions::Now, mode));
        }

        /// Adds all that is typed before a pause, so that no part of a paste is left for the shell
        /// to run. False at the end of the input.
        pub fn read_burst(&mut self, text: &mut Vec<u8>) -> bool {
            let (mut keys, mut has_read) = ([0; 4096], false);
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

        fn press(&self, key: u8, text: &mut Vec<u8>, echo: &mut Vec<u8>) -> bool {
            const CTRL_C: u8 = 3;
            const CTRL_D: u8 = 4;
            match key {
                CTRL_C => {
                    self.restore();
                    let _ = kill_process(getpid(), Signal::INT);
                    text.clear();
                }
                CTRL_D => {}
                b'\x08' | b'\x7f' => {
                    while text.pop_if(|byte| *byte & 0xc0 == 0x80).is_some() {}
                    echo.extend(
                        text.pop_if(|byte| *byte != b'\n')
                            .map_or(&b""[..], |_| b"\x08 \x08"),
                    );
                }
                _ => {
                    text.push(key);
                    echo.push(if key == b'\x1b' { b'?' } else { key });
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
}

#[cfg(not(unix))]
mod keyboard {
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
}
