"""The tasks that a live agent is given."""

from importlib.resources import files

from msgspec import Struct

from sayso.masking import Masker
from sayso.model.errors import UsageError

LONGEST = 4_000  # characters


class Ticket(Struct, frozen=True):
    name: str  # empty for a person's own
    text: str

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0]

    @property
    def body(self) -> str:
        return self.text.partition("\n")[2].strip()


SHIPPED = {
    name: Ticket(name, (files("sayso.live") / "shipped" / f"{name}.md").read_text("utf-8").strip())
    for name in ("slug", "bill", "workdays")
}


def ticket_of(given: str) -> Ticket:
    """A shipped ticket by its name, or else the text itself, masked. Raises UsageError."""
    text = given.encode(errors="replace").decode().strip()
    if text in SHIPPED:
        return SHIPPED[text]
    # One word is a misspelt name or a path, and asking a model about it would cost money.
    if text.isascii() and len(text.split()) < 2:
        raise UsageError(f"a ticket is one of {', '.join(SHIPPED)}, or a task in your own words")
    if len(text) > LONGEST:
        raise UsageError(f"the ticket is over the limit of {LONGEST:,} characters")
    if "\0" in text:
        raise UsageError("the ticket holds binary data")
    return Ticket("", Masker().cut(text))
