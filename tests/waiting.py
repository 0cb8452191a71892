"""Waiting for a state, and not for a time."""

import time

PATIENCE = 60  # seconds; only a failing test waits that long


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"it did not happen within {PATIENCE} s"
        time.sleep(0.01)
