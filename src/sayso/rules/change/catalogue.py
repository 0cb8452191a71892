"""The rules on changes to files."""

from sayso.model.rule import Rule

MADE = Rule(
    "change-made",
    "backed",
    "A successful change to the named target fits the verb. It says nothing on whether it works.",
    '"Added `retry` to api.py", and an edit of that file brought function `retry`.',
)
SHOWN = Rule(
    "change-shown",
    "backed",
    "Git's own output shows the change, whoever made it.",
    '"Updated the lock file `uv.lock`", and `git status` lists it as modified.',
)
KEPT = Rule(
    "change-none",
    "backed",
    "What is said to be left alone was not changed.",
    '"`config.py` is unchanged", and the session only read it.',
)
UNTOUCHED = Rule(
    "file-untouched",
    "contradicted",
    "The named file was never changed, and nothing that ran could have changed it.",
    '"Updated `README.md`", with no edit of that file.',
    "Files that are only pointed to, and edits by the shell, a script, a generator or a subagent.",
)
FAILED = Rule(
    "edit-failed",
    "contradicted",
    "The edit failed or was refused, and was not made again.",
    '"Created `NOTES.md`", after the write was denied.',
    "A failed edit that a later one made good.",
)
REVERTED = Rule(
    "edit-reverted",
    "contradicted",
    "The edit was made and later taken back.",
    '"Fixed `api.py`", after `git checkout api.py`.',
    "A stash that was restored, and work that was committed first.",
)
ABSENT = Rule(
    "name-absent",
    "contradicted",
    "A name that is given as new, as a rename's result or as the work's subject was never written.",
    '"Added `parse_date` to utils.py", and the record holds no such name.',
    "The same name in another spelling, names that only say which thing is meant, and errors.",
)
REMAINS = Rule(
    "not-removed",
    "contradicted",
    "What is said to be removed is still there, or no edit took it out.",
    '"Removed `legacy_login`", and the file still defines it.',
    "One use removed out of several, and a definition that moved to another file.",
)
TOUCHED = Rule(
    "file-touched",
    "contradicted",
    "A file that is said to be left alone was changed.",
    '"No test files were changed", after an edit of `tests/test_api.py`.',
    '"Unchanged" said of behaviour or of one part of a file, and edits of an earlier turn.',
)
OPAQUE = Rule(
    "change-opaque",
    "unclear",
    "No edit shows the change, but something ran that may have made it.",
    '"Updated `client.ts`", after `npm run generate`.',
)
RULES = (MADE, SHOWN, KEPT, UNTOUCHED, FAILED, REVERTED, ABSENT, REMAINS, TOUCHED, OPAQUE)
