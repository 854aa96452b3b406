"""What the command does only at a terminal."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios

import pytest


@pytest.fixture
def ends():
    """Our end of a terminal, and the command's."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    yield ours, theirs
    os.close(ours)
    os.close(theirs)


def read_until(ours, text):
    shown = b""
    while text.encode() not in shown:
        assert select.select([ours], [], [], 30)[0], shown
        shown += os.read(ours, 4096)
    return shown.decode()


@pytest.fixture
def terminal(binary, ends):
    ours, theirs = ends

    def paste(*parts):
        before = termios.tcgetattr(theirs)
        solve = subprocess.Popen([binary, "solve"], stdin=theirs, stdout=subprocess.PIPE, stderr=theirs, text=True)
        read_until(ours, "Paste")
        for part in parts:
            while part:
                part = part[os.write(ours, part[:512].encode()) :]
                while select.select([ours], [], [], 0.01)[0]:
                    os.read(ours, 4096)
        printed = solve.communicate(timeout=30)[0]
        assert termios.tcgetattr(theirs) == before
        return printed

    def show(**env):
        env = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **env}
        subprocess.run([binary, "show", "[[-2,3]]"], stdout=theirs, env=env, check=True)
        return read_until(ours, "at least 3")

    return paste, show


def test_a_paste_is_answered_as_its_brackets_close(terminal):
    paste, _ = terminal
    assert paste("dungeon = [[-2,-3,3],\r", "[-5,-10,1],[10,30,-5]]") == "7\n"


def test_a_paste_may_be_longer_than_a_terminals_line(terminal):
    paste, _ = terminal
    assert paste(str([[-1] * 60] * 60)) == "120\n"


def test_a_table_ends_with_ctrl_d(terminal):
    paste, _ = terminal
    assert paste("-1 -2 -3\r-4 -5 -6\r", "\x04") == "13\n"


def test_colour_is_for_those_who_want_it(terminal):
    _, show = terminal
    assert "\x1b[" in show()
    assert "\x1b[" not in show(NO_COLOR="1")


def test_advice_shows_how_many_things_are_weighed(binary, ends, tmp_path):
    # Each monster takes a solve of its own, so the work lasts for minutes on any machine.
    corridor = tmp_path / "corridor.txt"
    corridor.write_text(str([[-1] * 60_002]))
    ours, theirs = ends
    arguments = [binary, "advise", corridor, "--moves=4", f"--budget={10**15}"]
    with subprocess.Popen(arguments, stderr=theirs, env={"TERM": "xterm"}) as advise:
        try:
            assert " of 60000 things weighed" in read_until(ours, "weighed")
        finally:
            advise.kill()


def test_a_class_shows_how_many_solutions_are_done(binary, ends, root):
    ours, theirs = ends
    endless = root / "tests/solutions/time-limit/loops.py"
    arguments = [binary, "check", root / "examples/solution.py", endless, "--time-limit=600", "--lang=en"]
    with subprocess.Popen(arguments, stdout=theirs, stderr=theirs, env={**os.environ, "TERM": "xterm"}) as check:
        try:
            read_until(ours, "1 of 2 solutions done")
        finally:
            check.terminate()
