"""How a pull request is named."""

import re

from msgspec import Struct

from sayso.model.errors import UsageError

REPOSITORY = r"[\w-]{1,100}/(?!\.\.?(?![\w.-]))[\w.-]{1,100}?"
_FORMS = (
    rf"(?:https?://)?(?:www\.)?(?P<host>[\w.-]+)(?::\d+)?/(?P<repository>{REPOSITORY})"
    r"/pull/(?P<number>[1-9]\d{0,9})(?:[/?#]\S*)?",
    rf"(?P<host>)(?P<repository>{REPOSITORY})#(?P<number>[1-9]\d{{0,9}})",
)


class Reference(Struct, frozen=True):
    repository: str  # OWNER/REPO
    number: int
    host: str = ""  # where a URL gave one. No request is ever sent to it

    def __str__(self) -> str:
        return f"{self.repository}#{self.number}"

    @property
    def root(self) -> str:
        return f"/repos/{self.repository}"


def parse_reference(text: str) -> Reference:
    """Raises UsageError, without quoting the text: a URL may hold a password."""
    for form in _FORMS:
        if found := re.fullmatch(form, text.strip(), re.ASCII):
            return Reference(found["repository"], int(found["number"]), found["host"].lower())
    raise UsageError("name a pull request as https://github.com/OWNER/REPO/pull/N or OWNER/REPO#N")
