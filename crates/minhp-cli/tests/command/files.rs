//! Files as a shell hands them over, and files that must not be harmed.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::{CLASSIC, Folder};

#[test]
fn an_interrupted_write_leaves_nothing_behind() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = Folder::with(&[("grid.csv", "old")]);
        let files = || fs::read_dir(folder.path("")).unwrap().count();
        let before = files();
        let mut child = folder
            .command("gen --size 20000x20000 -o grid.csv")
            .spawn()
            .unwrap();
        while files() == before && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(files(), before);
        assert_eq!(folder.read("grid.csv"), b"old");
    }
}

#[test]
fn an_input_is_not_written_over_under_any_name() {
    let folder = Folder::with(&[("f.svg", CLASSIC), ("f.html", CLASSIC)]);
    for script in [
        "minhp show -o f.svg < f.svg",
        "minhp show /dev/stdin -o f.svg < f.svg",
        "ln -s f.svg link.svg; minhp show - -o link.svg < f.svg",
        "minhp explain -o f.html < f.html",
    ] {
        folder.shell(script).is_refused("it is an input");
    }
    assert_eq!(folder.read("f.svg"), CLASSIC.as_bytes());
    assert_eq!(folder.read("f.html"), CLASSIC.as_bytes());
}

#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    for script in [
        "echo a > log; GEN /dev/stdout >> log; echo b >> log",
        "echo a > log; GEN /dev/stderr 2>> log; echo b >> log",
        "echo a > log; GEN /dev/fd/3 3>> log; echo b >> log",
        "{ echo a; GEN /dev/stdout; echo b; } > log",
        "{ echo a; GEN /dev/stdout; echo b; } | cat > log",
    ] {
        let folder = Folder::with(&[]);
        folder.shell(&script.replace("GEN", "minhp gen --size 1x1 --range 5..5 -o"));
        assert_eq!(folder.read("log"), b"a\n[[5]]\nb\n", "{script}");
    }
}

#[test]
fn a_read_only_file_is_kept() {
    let folder = Folder::with(&[("kept.csv", "old")]);
    folder
        .shell("chmod a-w kept.csv; minhp gen --size 1x1 -o kept.csv")
        .is_refused("read-only");
    assert_eq!(folder.read("kept.csv"), b"old");
}

#[test]
fn a_file_on_standard_input_is_read_in_place_from_where_it_stands() {
    let rows = "-1,-1\n".repeat(1_500_000);
    let folder = Folder::with(&[("tall.csv", &format!("-1000,-1000\n{rows}"))]);
    let run = folder.shell("{ read first; TMPDIR=missing minhp solve; cat; } < tall.csv");
    assert_eq!((run.out.as_str(), run.err.as_str()), ("1500002\n", ""));
}
