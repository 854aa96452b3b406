"""What the command does only at a terminal."""

import os
import pty
import select
import subprocess
import termios

import pytest


@pytest.fixture
def terminal(binary):
    ours, theirs = pty.openpty()

    def read_until(text):
        shown = b""
        while text.encode() not in shown:
            assert select.select([ours], [], [], 30)[0], shown
            shown += os.read(ours, 4096)
        return shown.decode()

    def paste(*parts):
        before = termios.tcgetattr(theirs)
        solve = subprocess.Popen([binary, "solve"], stdin=theirs, stdout=subprocess.PIPE, stderr=theirs, text=True)
        read_until("Paste")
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
        return read_until("at least 3")

    yield paste, show
    os.close(ours)
    os.close(theirs)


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
