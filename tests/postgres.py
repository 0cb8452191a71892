"""A PostgreSQL cluster of the tests' own, in a temporary folder and on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest


@contextmanager
def cluster():
    """Gives a function that makes an empty database and returns its URL."""
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debians and debians[-1])
    if not initdb:
        pytest.skip("PostgreSQL's initdb is not installed")
    # PostgreSQL refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="sayso-pg-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *words):
            argv = [Path(initdb).resolve().with_name(program), "-D", "data", *words]
            subprocess.run(argv, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        def database():
            name = f"test_{secrets.token_hex(4)}"
            with psycopg.connect(f"{base}/postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            return f"{base}/{name}"

        def start():
            with socket.create_server(("127.0.0.1", 0)) as probe:
                port = probe.getsockname()[1]
            options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
            run("pg_ctl", "-w", "-l", "log", "-o", options, "start")
            return f"postgresql://sayso@127.0.0.1:{port}"

        run("initdb", "-U", "sayso", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        try:
            base = start()
        except subprocess.CalledProcessError:  # another test may have taken the port meanwhile
            base = start()
        try:
            yield database
        finally:
            run("pg_ctl", "-w", "-m", "immediate", "stop")


@pytest.fixture(scope="module")
def postgres():
    with cluster() as database:
        yield database
