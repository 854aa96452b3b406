//! What a judge needs: a test set, or a whole problem package in the format of Kattis.

use std::path::Path;

use minhp::words::Message;
use minhp_check::grids::{Judge, Random, SuiteSize};
use minhp_check::rooms::{self, Rooms};

use crate::outcome::Outcome;
use crate::output::{create_folder, write_file};

macro_rules! package_files {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!("package/", $path)))),*]
    };
}

/// Each path with its text.
const FILES: [(&str, &str); 9] = package_files![
    "problem.yaml",
    "problem_statement/problem.en.tex",
    "input_validators/validate.py",
    "submissions/accepted/backward.cpp",
    "submissions/accepted/bisection.py",
    "submissions/time_limit_exceeded/every_route.py",
    "submissions/wrong_answer/forward_table.py",
    "submissions/wrong_answer/greedy.py",
    "submissions/wrong_answer/largest_sum.py",
];

/// They show that healing comes too late for earlier harm, and that the answer is at least 1. The
/// wrong methods pass them, so that the samples give nothing away.
const SAMPLES: [&[&[i32]]; 2] = [&[&[-1, -4, 6], &[-7, -9, 2], &[3, -8, -3]], &[&[4, -2, 1]]];

/// Returns the number of tests.
pub fn write_suite(folder: &Path, seed: u64) -> Outcome<usize> {
    write_tests(
        folder,
        &Judge::Leetcode.suite(SuiteSize::Judge, seed),
        "out",
    )
}

/// Returns the number of secret tests.
pub fn write_package(folder: &Path, seed: u64) -> Outcome<usize> {
    let name = short_name(folder)?;
    // The user may have edited the statement and the solutions, so never overwrite a package.
    if folder
        .read_dir()
        .is_ok_and(|mut files| files.next().is_some())
    {
        let message = Message::new("check.package.not-empty");
        return Err(message.with("folder", folder.display().to_string()).into());
    }
    for (path, text) in FILES {
        let path = folder.join(path);
        create_folder(path.parent().unwrap_or(folder))?;
        write_file(&path, text.replace("UUID", &uuid(&name, seed)).as_bytes())?;
    }
    let samples = SAMPLES.map(|rows| rows.iter().map(|row| row.to_vec()).collect());
    write_tests(&folder.join("data/sample"), &samples, "ans")?;
    let mut secret: Vec<Rooms> = Vec::new();
    for grid in Judge::Leetcode.suite(SuiteSize::Judge, seed) {
        if !secret.contains(&grid) {
            secret.push(grid);
        }
    }
    write_tests(&folder.join("data/secret"), &secret, "ans")
}

fn write_tests(folder: &Path, grids: &[Rooms], answer_extension: &str) -> Outcome<usize> {
    create_folder(folder)?;
    for (number, grid) in (1..).zip(grids) {
        let path = |extension| folder.join(format!("{number:02}.{extension}"));
        write_file(&path("in"), rooms::sized(grid).as_bytes())?;
        write_file(
            &path(answer_extension),
            format!("{}\n", rooms::answer(grid)).as_bytes(),
        )?;
    }
    Ok(grids.len())
}

/// The problem's short name. The format takes it from the folder, and allows only lower-case
/// letters and digits.
fn short_name(folder: &Path) -> Outcome<String> {
    let whole = std::path::absolute(folder).unwrap_or_default();
    let name = whole.file_name().unwrap_or_default().display().to_string();
    let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    if name.is_empty() || !name.bytes().all(is_allowed) {
        return Err(Message::new("check.package.bad-name")
            .with("name", name)
            .into());
    }
    Ok(name)
}

/// A UUID derived from the name and the seed, so that the same command gives the same package.
fn uuid(name: &str, seed: u64) -> String {
    let mixed = name
        .bytes()
        .fold(seed, |mixed, byte| mixed.rotate_left(7) ^ u64::from(byte));
    let random = &mut Random::new(mixed);
    let digit = |place| match place {
        'x' => format!("{:x}", random.uniform(&(0..=15))),
        fixed => fixed.to_string(),
    };
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx"
        .chars()
        .map(digit)
        .collect()
}
