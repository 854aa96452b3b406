//! The baselines in C++, each build of them in a process of its own.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::Outcome;
use crate::timing::{Rival, Timed};

/// With and without tuning for this processor: which is faster differs from method to method.
pub struct Builds {
    portable: PathBuf,
    native: PathBuf,
}

impl Builds {
    pub fn compile(dir: &Path) -> Outcome<Self> {
        let source = dir.join("baselines.cpp");
        std::fs::write(&source, include_str!("../baselines.cpp"))?;
        let compiler = std::env::var_os("CXX").unwrap_or_else(|| "c++".into());
        let build = |name: &str, flags: &[&str]| -> Outcome<PathBuf> {
            let program = dir.join(name);
            let built = Command::new(&compiler)
                .args(flags)
                .arg("-o")
                .args([&program, &source])
                .status()?;
            if built.success() {
                Ok(program)
            } else {
                Err("the C++ baselines did not compile".into())
            }
        };
        Ok(Self {
            portable: build("portable", &["-O3"])?,
            native: build("native", &["-O3", "-march=native"])?,
        })
    }

    pub fn start(&self, rooms: &[i32], cols: usize) -> Outcome<Cpp> {
        let file = self.portable.with_file_name("grid");
        let bytes: Vec<u8> = rooms.iter().flat_map(|room| room.to_ne_bytes()).collect();
        std::fs::write(&file, bytes)?;
        let rows = rooms.len() / cols;
        let start = |program| Process::start(program, &file, rows, cols).map(RefCell::new);
        Ok(Cpp {
            portable: start(&self.portable)?,
            native: start(&self.native)?,
        })
    }
}

/// Both builds, holding one grid.
pub struct Cpp {
    portable: RefCell<Process>,
    native: RefCell<Process>,
}

impl Cpp {
    /// It samples both builds, and gives the faster.
    pub fn rival(&self, expected: i64, method: &'static str) -> Rival<'_> {
        let sample = Box::new(move |calls| {
            let [portable, native] = [&self.portable, &self.native].map(|process| {
                process
                    .borrow_mut()
                    .sample(method, calls)
                    .expect("the C++ baselines stopped")
            });
            assert_eq!(portable.result, native.result);
            Timed {
                result: portable.result,
                seconds: portable.seconds.min(native.seconds),
            }
        });
        Rival { expected, sample }
    }
}

struct Process {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Process {
    fn start(program: &Path, grid: &Path, rows: usize, cols: usize) -> Outcome<Self> {
        let mut child = Command::new(program)
            .arg(grid)
            .args([rows.to_string(), cols.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let replies = BufReader::new(child.stdout.take().ok_or("no pipe")?);
        let mut process = Self { child, replies };
        // Once it has replied, it has finished loading.
        process.sample("read", 1)?;
        Ok(process)
    }

    fn sample(&mut self, method: &str, calls: usize) -> Outcome<Timed> {
        let requests = self.child.stdin.as_mut().ok_or("no pipe")?;
        writeln!(requests, "{method} {calls}")?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        let (result, seconds) = reply.trim().split_once(' ').ok_or("no reply")?;
        Ok(Timed {
            result: result.parse()?,
            seconds: seconds.parse()?,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.child.wait();
    }
}
