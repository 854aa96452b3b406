//! The three baselines in plain Rust, and the process that runs their C++ twins.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::Outcome;
use crate::timing::Sampler;

#[inline(never)]
pub fn textbook(rooms: &[Vec<i32>]) -> i64 {
    let (rows, cols) = (rooms.len(), rooms[0].len());
    let mut need = vec![vec![i32::MAX; cols + 1]; rows + 1];
    need[rows][cols - 1] = 1;
    for i in (0..rows).rev() {
        for j in (0..cols).rev() {
            need[i][j] = (need[i + 1][j].min(need[i][j + 1]) - rooms[i][j]).max(1);
        }
    }
    need[0][0].into()
}

#[inline(never)]
pub fn rolling(rooms: &[i32], cols: usize) -> i64 {
    let mut need = vec![i32::MAX; cols];
    need[cols - 1] = 1;
    for row in rooms.rchunks_exact(cols) {
        let mut right = i32::MAX;
        for (need, room) in need.iter_mut().zip(row).rev() {
            right = (right.min(*need) - room).max(1);
            *need = right;
        }
    }
    need[0].into()
}

#[inline(never)]
pub fn read_only(rooms: &[i32]) -> i64 {
    rooms
        .iter()
        .fold(0_i32, |sum, &room| sum.wrapping_add(room))
        .into()
}

/// Builds the C++ baselines in `dir`, with and without tuning for this processor: which is faster
/// differs from method to method.
pub fn compile(dir: &Path) -> Outcome<[PathBuf; 2]> {
    let source = dir.join("baselines.cpp");
    std::fs::write(&source, include_str!("../baselines.cpp"))?;
    let build = |name: &str, flags: &[&str]| -> Outcome<PathBuf> {
        let (compiler, program) = (
            std::env::var_os("CXX").unwrap_or_else(|| "c++".into()),
            dir.join(name),
        );
        let built = Command::new(compiler)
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
    Ok([
        build("portable", &["-O3"])?,
        build("native", &["-O3", "-march=native"])?,
    ])
}

/// Both builds of the C++ baselines, holding one grid.
pub struct Cpp([RefCell<Process>; 2]);

impl Cpp {
    pub fn start(programs: &[PathBuf; 2], rooms: &[i32], cols: usize) -> Outcome<Self> {
        let file = programs[0].with_file_name("grid");
        std::fs::write(
            &file,
            rooms
                .iter()
                .flat_map(|room| room.to_ne_bytes())
                .collect::<Vec<u8>>(),
        )?;
        let start = |program: &Path| -> Outcome<RefCell<Process>> {
            let shape = [rooms.len() / cols, cols].map(|side| side.to_string());
            let mut child = Command::new(program)
                .arg(&file)
                .args(shape)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()?;
            let mut process = Process {
                replies: BufReader::new(child.stdout.take().ok_or("no pipe")?),
                child,
            };
            // Once it has replied, it has finished loading.
            process.sample("read", 1)?;
            Ok(RefCell::new(process))
        };
        Ok(Self([start(&programs[0])?, start(&programs[1])?]))
    }

    /// Samples both builds, and gives the faster.
    pub fn sampler(&self, method: &'static str) -> Sampler<'_> {
        Box::new(move |calls| {
            let [portable, native] = self.0.each_ref().map(|process| {
                process
                    .borrow_mut()
                    .sample(method, calls)
                    .expect("the C++ baselines stopped")
            });
            assert_eq!(portable.0, native.0);
            (portable.0, portable.1.min(native.1))
        })
    }
}

struct Process {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Process {
    fn sample(&mut self, method: &str, calls: usize) -> Outcome<(i64, f64)> {
        writeln!(
            self.child.stdin.as_ref().ok_or("no pipe")?,
            "{method} {calls}"
        )?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        let (result, seconds) = reply.trim().split_once(' ').ok_or("no reply")?;
        Ok((result.parse()?, seconds.parse()?))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.child.wait();
    }
}
