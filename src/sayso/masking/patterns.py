"""What a secret looks like."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

# The issuer, then its keys. Every repeat is possessive or bounded: logs are hostile input.
KEYS = {
    "Anthropic, OpenAI": r"sk-(?=[\w-]{0,80}[A-Z0-9])[\w-]{20,}+",
    "AWS": r"(?:AKIA|ASIA)[A-Z0-9]{16}\b",
    "DigitalOcean": r"do[opr]_v1_[a-f0-9]{40,}+",
    "Docker": r"dckr_pat_[\w-]{20,}+",
    "GitHub": r"gh[opsur]_[A-Za-z0-9]{20,}+|github_pat_\w{20,}+",
    "GitLab": r"gl(?:pat|rt|dt|ptt)-[\w-]{20,}+",
    "Google": r"AIza[\w-]{30,}+|ya29\.[\w-]{20,}+|GOCSPX-[\w-]{20,}+",
    "Groq": r"gsk_[A-Za-z0-9]{30,}+",
    "Hugging Face": r"hf_[A-Za-z0-9]{30,}+",
    "JSON Web Token": r"eyJ[\w-]{10,2000}+\.eyJ[\w-]{10,}+(?:\.[\w-]++)?",
    "Linear": r"lin_api_[A-Za-z0-9]{30,}+",
    "npm": r"npm_[A-Za-z0-9]{30,}+",
    "PyPI": r"pypi-AgE[\w-]{30,}+",
    "SendGrid": r"SG\.[\w-]{16,40}+\.[\w-]{16,}+",
    "Shopify": r"shp(?:at|ca|pa|ss)_[a-fA-F0-9]{30,}+",
    "Slack": r"x(?:ox[abeprs]|app)-[A-Za-z0-9-]{10,}+",
    "Stripe": r"[rs]k_(?:live|test)_[A-Za-z0-9]{16,}+|whsec_[A-Za-z0-9]{20,}+",
    "xAI": r"xai-[A-Za-z0-9]{40,}+",
}
_KEY = re.compile(r"\b(?:" + "|".join(KEYS.values()) + ")", re.ASCII)

# A block's last line may have been cut off, so the body is whatever looks like one.
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"((?:(?:\s|\\[nr]){0,40}+"
    r"(?:(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{0,200}+"
    r"|[A-Za-z0-9+/=]{16,}+|[A-Za-z0-9+/=]{1,15}+(?=(?:\s|\\[nr]){0,40}+-----END)))++)"
)
_BASE64 = re.compile(r"\\[nr]|([A-Za-z0-9+/=]++)")
_BEARER = re.compile(
    r"(?:[Bb]earer|BEARER|[Aa]uthorization[\"']?: {0,2}[\"']?(?:Basic|[Tt]oken)) ([\w.~+/=-]{8,}+)",
    re.ASCII,
)
_URL_PASSWORD = re.compile(r"://[^\s/:@]{0,100}+:([^\s/@]{1,500}+)@")
_NAMES = (
    r"(?:secret|passw(?:or)?d|passphrase|token|credentials?"
    r"|(?:api|access|private|secret|signing|encryption|master)[_-]?key)"
)
_ASSIGNMENT = re.compile(
    rf"(?P<name>{_NAMES})(?P<sign>\\?[\"']?[ \t]{{0,20}}+(?::=|=>|[=:])[ \t]{{0,20}}+| )"
    r"""(?:\\?"(?P<double>[^"\\\n]++)|'(?P<single>[^'\n]++)"""
    r"""|(?P<bare>[^\s"'`\\,;&|<>(){}\[\]]++))""",
    re.ASCII | re.IGNORECASE,
)
_STAND_IN = re.compile(r"[$<{%*…=:]|\.\.\.|(?:true|false|none|null|nil|undefined|\d{1,5})$", re.I)
_CODE = re.compile(r"[A-Za-z_]\w{0,80}+(?:\.[A-Za-z_]\w{0,80}+){1,8}+|[./~].*", re.ASCII)


def find_secrets(text: str) -> Iterator[Span]:
    """Where the text holds something that its shape or its label shows to be a secret."""
    for key in _KEY.finditer(text):
        yield key.span()
    for block in _PRIVATE_KEY.finditer(text):
        yield from (line.span(1) for line in _BASE64.finditer(text, *block.span(1)) if line[1])
    for bearer in _BEARER.finditer(text):
        if looks_random(bearer[1]):
            yield bearer.span(1)
    for password in _URL_PASSWORD.finditer(text):
        if not _STAND_IN.match(password[1]) or password[1].isdigit():
            yield password.span(1)
    at = 0
    while assignment := _ASSIGNMENT.search(text, at):
        if _assigns_secret(assignment):
            yield assignment.span(assignment.lastgroup or 0)
            at = assignment.end()
        else:
            # The value may itself hold an assignment. Going back only so far keeps this linear.
            at = max(assignment.end("name"), assignment.end() - 200)


def looks_random(value: str) -> bool:
    """Whether a value is unlike a word or an identifier."""
    if len(value) < 8 or " " in value:
        return False
    if any(c.isdigit() for c in value):
        return any(c.isalpha() for c in value)
    return len(value) >= 16 and 0.3 < sum(c.isupper() for c in value) / len(value) < 0.7


def _assigns_secret(match: re.Match[str]) -> bool:
    """Tell `TOKEN=abc` from the code and prose that talk about tokens."""
    value, sign = match[match.lastgroup or 0], match["sign"]
    is_call = match["bare"] and match.string.startswith(("(", "["), match.end())
    if is_call or _STAND_IN.match(value):
        return False
    is_option = "--" in match.string[max(match.start() - 20, 0) : match.start()].rpartition(" ")[2]
    if sign == " ":
        return is_option and looks_random(value)
    if sign == "=" and (is_option or match["name"].isupper()):
        return True
    if match["bare"]:
        return looks_random(value) and not _CODE.fullmatch(value)
    is_password = match["name"].lower().startswith("pass")
    return looks_random(value) or (is_password and " " not in value)
