import signal
import subprocess
import sys

import pytest

from sayso.witness.output import Output
from sayso.witness.process import execute


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_a_signal_during_the_start_reaches_the_command(tmp_path, monkeypatch):
    start = subprocess.Popen

    def start_and_be_signalled(*arguments, **options):
        process = start(*arguments, **options)
        signal.raise_signal(signal.SIGINT)
        return process

    monkeypatch.setattr(subprocess, "Popen", start_and_be_signalled)
    options = {"directory": tmp_path, "env": {}, "timeout": 30, "attached": False}
    ended = execute(["/bin/sleep", "60"], output=Output(), **options)
    assert (ended.ending, ended.signal) == ("signalled", signal.SIGINT)
