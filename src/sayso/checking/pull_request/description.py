"""A pull request's description, less the words that are not its author's report."""

import re

from sayso.model.lazy import regex

_PROMPT = r"(?:(?:original|initial|user) (?:prompt|issue|request)|(?:task |agent )?prompt)"
_PARTS = regex(
    # Code comes first and is kept, so that a comment's marks inside it open nothing.
    r"(?P<code>^ {0,3}(?P<fence>`{3,}+|~{3,}+).*?(?:^ {0,3}(?P=fence)|\Z)|`[^`\n]++`)"
    r"|<!-- ?START COPILOT ORIGINAL PROMPT ?-->.*?(?:<!-- ?START COPILOT CODING AGENT TIPS ?-->|\Z)"
    r"|<!--.*?(?:-->|\Z)"
    rf"|<details[^<>]*+>\s*+<summary>(?:<\w++>|[^\w<])*+{_PROMPT}\W*?</.*?(?:</details>|\Z)"
    rf"|^(?P<level>#{{1,6}}+) [^\w\n]*+{_PROMPT}:? *+$.*?(?=^(?!(?P=level)#)#++ |\Z)"
    rf"|^\*\*{_PROMPT}:?\*\*.\s*+.*?(?=\n\n|\Z)"
    r"|(?P<alert>^> ?\[!\w++\](?:\n>[^\n]*+)*+)"
    r"|^ {0,3}>[^\n]*+"
    r"|^[ \t]*+[-*+] \[ \] [^\n]*+",
    re.DOTALL | re.IGNORECASE | re.MULTILINE,
)


def own_words(body: str) -> str:
    """Left in, a template's "did you skip a test?" would pass for telling of a skipped test."""
    text = body.replace("\r\n", "\n").replace("\0", "")
    return _PARTS.sub(lambda part: part["code"] or part["alert"] or "", text).strip()
