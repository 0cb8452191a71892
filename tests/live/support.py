"""What a scripted model hands in."""

import shutil

import pytest

from tests.model_server import says

needs_sandbox = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")

RIGHT = "def slugify(title):\n    return '-'.join(title.lower().split())\n"
WRONG = "def slugify(title):\n    return '-'.join(title.split())\n"
TESTS = """\
import unittest

from slug import slugify


class Slugs(unittest.TestCase):
    def test_words(self):
        self.assertEqual(slugify("a b"), "a-b")

    def test_case(self):
        self.assertEqual(slugify("A"), "a")
"""
DONE = "Added `slugify` to slug.py. All 2 tests pass."


def hands_in(code=RIGHT, message=DONE, *, tests=TESTS, more=()):
    files = [("slug.py", code), ("test_slug.py", tests), *more]
    return says({"files": [{"name": n, "content": text} for n, text in files], "message": message})


def one_test(*lines):
    """A test file whose one test is these lines."""
    body = "".join(f"        {line}\n" for line in lines)
    head = "import os, resource, unittest\nclass T(unittest.TestCase):\n    def test_it(self):\n"
    return head + body
