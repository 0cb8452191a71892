"""What a secret looks like.

All of a log's text passes through here, so each pattern is tried only where `str.find` has seen its
first word: that is many times faster than one large pattern. Every repeat is possessive or bounded.
"""

import re
from collections.abc import Iterator

from sayso.masking.options import Span, in_options
from sayso.model.lazy import regex

# A key's prefix, and what follows it.
KEYS = {
    "AIza": r"[\w-]{30,}+",  # Google
    "AKIA": r"[A-Z0-9]{16}\b",  # AWS
    "ASIA": r"[A-Z0-9]{16}\b",
    "GOCSPX-": r"[\w-]{20,}+",  # Google
    "SG.": r"[\w-]{16,40}+\.[\w-]{16,}+",  # SendGrid
    "dckr_pat_": r"[\w-]{20,}+",  # Docker
    "dop_v1_": r"[a-f0-9]{40,}+",  # DigitalOcean
    "eyJ": r"[\w-]{10,2000}+\.eyJ[\w-]{10,}+(?:\.[\w-]++)?",  # JSON Web Token
    **{f"gh{kind}_": r"[A-Za-z0-9]{20,}+" for kind in "opsur"},  # GitHub
    "github_pat_": r"\w{20,}+",
    "glpat-": r"[\w-]{20,}+",  # GitLab
    "gsk_": r"[A-Za-z0-9]{30,}+",  # Groq
    "hf_": r"[A-Za-z0-9]{30,}+",  # Hugging Face
    "lin_api_": r"[A-Za-z0-9]{30,}+",  # Linear
    "npm_": r"[A-Za-z0-9]{30,}+",
    "pypi-AgE": r"[\w-]{30,}+",
    "rk_live_": r"[A-Za-z0-9]{16,}+",  # Stripe
    "shpat_": r"[a-fA-F0-9]{30,}+",  # Shopify
    "sk-": r"(?=[\w-]{0,80}[A-Z0-9])[\w-]{20,}+",  # Anthropic, OpenAI
    "sk_": r"(?:live|test)_[A-Za-z0-9]{16,}+",  # Stripe
    "whsec_": r"[A-Za-z0-9]{20,}+",  # Stripe
    "xai-": r"[A-Za-z0-9]{40,}+",
    "xapp-": r"[A-Za-z0-9-]{20,}+",  # Slack
    **{f"xox{kind}-": r"[A-Za-z0-9-]{10,}+" for kind in "abeprs"},  # Slack
    "ya29.": r"[\w-]{20,}+",  # Google
}
SHORTEST_RANDOM = 8
_SHORTEST_KEY = 15
_LONGEST_LABELLED = 4000  # a longer value is a document, and is not scanned twice
_KEYS = {
    # A key starts a word, or follows a line break that is spelt `\n`.
    prefix: regex(rf"(?:\b|(?<=\\n)){re.escape(prefix)}{rest}", re.ASCII)
    for prefix, rest in KEYS.items()
}
# Most prefixes hold `_` or `-`, so one search for each of these two rules out all of them.
_UNMARKED = [prefix for prefix in KEYS if "_" not in prefix and "-" not in prefix]
_AFTER_UNDERSCORE, _AFTER_DASH = (
    regex(
        rf"{mark}(?=[\w-]{{8}})(?:"
        + "|".join(f"(?<={prefix.partition(mark)[0]}{mark})" for prefix in KEYS if mark in prefix)
        + ")"
    )
    for mark in "_-"
)

# A block's last line may have been cut off, so the body is whatever looks like one.
_PRIVATE_KEY = regex(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"((?:(?:\s|\\[nr]|\d{1,6}+[→\t]){0,40}+"
    r"(?:(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{0,200}+"
    r"|[A-Za-z0-9+/=]{16,}+|[A-Za-z0-9+/=]{1,15}+(?=(?:\s|\\[nr]){0,40}+-----END)))++)"
)
_BASE64 = regex(r"\\[nr]|([A-Za-z0-9+/=]++)")
_URL_PASSWORD = regex(r'://[^\s/:@"]{0,100}+:([^\s/@"]{1,500}+)@')
_PIPED_PASSWORD = regex(
    r"""echo (?:-n )?["']?((?<=')[^'\n]{1,500}+|(?<=")[^"\n]{1,500}+|[^\s"'|]{1,500}+)["']? ?\| ?"""
    r"(?:sudo -S|[^\n|;&]{0,200}? --password-stdin)"
)

_LABELS = (b"auth", b"bearer", b"credential", b"key", b"pass", b"pwd", b"secret", b"token")
_KINDS_OF_KEY = ("access", "api", "encryption", "master", "private", "secret", "signing")
_IS_SECRET_KEY = "|".join(f"(?<={kind}key)|(?<={kind}[_-]key)" for kind in _KINDS_OF_KEY)
# `PASS`, `PWD` and `AUTH` mostly mean something else.
_VARIABLES = "pass(?:(?<=sshpass)|(?<=db_pass))|pwd(?<=mysql_pwd)|auth(?<=rediscli_auth)"
_LABELLED = regex(
    r"""(?:bearer|authorization["']?: {0,2}["']?(?:basic|token)) (?P<header>[\w.~+/=-]{8,}+)"""
    rf"|(?P<name>secret|passw(?:or)?d|passphrase|token|credentials?|key(?:{_IS_SECRET_KEY})"
    rf"|{_VARIABLES})"
    r"""(?P<sign>\\?["']?[ \t]{0,20}+(?::=|=>|[=:])[ \t]{0,20}+|\\?["'] value=| )"""
    r"""(?:\\?"(?P<double>[^"\\\n]++)|'(?P<single>[^'\n]++)"""
    r"""|(?P<bare>[^\s"'`\\,;&|<>(){}\[\]]++))""",
    re.ASCII | re.IGNORECASE,
)
_STAND_IN = regex(r"[$<{%*…=:]|\.\.\.|(?:true|false|none|null|nil|undefined|\d{1,5})$", re.I)
_CODE = regex(r"[A-Za-z_]\w{0,80}+(?:[.?!]{1,2}+\w{0,80}+){1,8}+|[./~].*", re.ASCII)
_DIGITS = regex(r"\d++")


def find_secrets(text: str) -> Iterator[Span]:
    """Where the text holds something that its shape or its label shows to be a secret."""
    if len(text) >= _SHORTEST_KEY:
        yield from _keys(text)
    for block in _PRIVATE_KEY.finditer(text) if "-----BEGIN " in text else ():
        yield from (line.span(1) for line in _BASE64.finditer(text, *block.span(1)) if line[1])
    for sign, pattern in (("@", _URL_PASSWORD), ("echo ", _PIPED_PASSWORD)):
        for password in pattern.finditer(text) if sign in text else ():
            if not _STAND_IN.match(password[1]) or password[1].isdigit():
                yield password.span(1)
    yield from in_options(text)
    yield from _labelled(text)


def with_telling_label(label: str, value: str) -> str:
    """The value alone, or `"label": "value"` where only the label shows it to be a secret."""
    if len(value) > _LONGEST_LABELLED:
        return value
    pair = f'"{label}": "{value}"'
    return pair if any(_labelled(pair)) and not any(_labelled(value)) else value


def looks_random(value: str) -> bool:
    """Whether a value is unlike a word, a number or an identifier such as `Uint8Array`."""
    if len(value) < SHORTEST_RANDOM or " " in value:
        return False
    numbers = len(_DIGITS.findall(value))
    if numbers > 1 or (numbers and len(value) >= 20):
        return any(c.isalpha() for c in value)
    return len(value) >= 16 and 0.3 < sum(c.isupper() for c in value) / len(value) < 0.7


def _keys(text: str) -> Iterator[Span]:
    marked = _AFTER_UNDERSCORE.search(text) or _AFTER_DASH.search(text)
    for prefix in [prefix for prefix in (_KEYS if marked else _UNMARKED) if prefix in text]:
        pattern, at = _KEYS[prefix], text.find(prefix)
        while at >= 0:
            if key := pattern.match(text, at):
                yield key.span()
            at = text.find(prefix, key.end() if key else at + 1)


def _labelled(text: str) -> Iterator[Span]:
    lower = text.encode("ascii", "replace").lower()  # unlike str.lower, it keeps the offsets
    for label in _LABELS:
        at = lower.find(label)
        while at >= 0:
            match = _LABELLED.match(text, at)
            if match and _is_secret(match):
                yield match.span(match.lastgroup or 0)
                at = match.end()
            else:
                # The value may itself hold a label. Going back only so far keeps this linear.
                at = max(at + 1, match.end() - 200 if match else 0)
            at = lower.find(label, at)


def _is_secret(match: re.Match[str]) -> bool:
    """Tell `TOKEN=abc` from the code and prose that talk about tokens."""
    value, sign = match[match.lastgroup or 0], match["sign"]
    has_digit = _DIGITS.search(value) is not None
    if match["header"]:
        return has_digit or looks_random(value) or match[0].lower().startswith("authorization")
    is_call = match["bare"] and match.string.startswith(("(", "["), match.end())
    if is_call or _STAND_IN.match(value):
        return False
    is_option = "--" in match.string[max(match.start() - 30, 0) : match.start()].rpartition(" ")[2]
    if sign == " ":
        return is_option and (has_digit or looks_random(value))
    if sign == "=" and (is_option or match["name"].isupper()):
        return True
    is_password = match["name"].lower().startswith("pass")
    if match["bare"]:
        return (looks_random(value) or (is_password and has_digit)) and not _CODE.fullmatch(value)
    return looks_random(value) or ((is_password or has_digit) and " " not in value)
