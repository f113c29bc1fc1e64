import os
import socket
import subprocess
import sys

import pytest

from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import atomic_output


def test_the_file_appears_only_when_it_is_whole(tmp_path):
    path = tmp_path / "new" / "out.jsonl"
    with atomic_output(path) as stream:
        stream.write("李梅\n")
        assert not path.exists()
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == "李梅\n".encode()


def test_a_failure_leaves_only_the_partial_file(tmp_path):
    with pytest.raises(KeyboardInterrupt), atomic_output(tmp_path / "out") as stream:
        stream.write("first\n")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "out.partial": "first\n"
    }


def test_a_link_is_written_through(save, tmp_path):
    target, link = save("target", "old"), tmp_path / "link"
    link.symlink_to(target)
    with atomic_output(link) as stream:
        stream.write("new")
    assert link.is_symlink()
    assert target.read_text() == "new"


def test_a_pipe_is_written_directly(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        with atomic_output(pipe) as stream:
            stream.write("text")
        assert reader.read() == "text"
    assert pipe.is_fifo()


@pytest.mark.parametrize(("name", "cause"), [("", "is a folder"), ("file/out", "cannot write")])
def test_an_unwritable_path_is_an_input_error(save, tmp_path, name, cause):
    save("file", "")
    with pytest.raises(InputError, match=cause), atomic_output(tmp_path / name) as stream:
        stream.write("text")


def test_a_descriptor_that_appends_to_a_file_keeps_what_it_held(save):
    log = save("log", "before\n")
    with log.open("a") as shell, atomic_output(f"/dev/fd/{shell.fileno()}") as stream:
        stream.write("after\n")
    assert log.read_text() == "before\nafter\n"


def test_standard_input_may_be_a_socket():
    code = "from wlcoref_allen.formats.files import *; print(read_text('/dev/stdin', 9))"
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.sendall(b"Ivo")
        ours.shutdown(socket.SHUT_WR)
        assert subprocess.check_output([sys.executable, "-c", code], stdin=theirs) == b"Ivo\n"
