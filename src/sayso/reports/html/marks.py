"""A message's Markdown as HTML, with each claim marked in place.

Every tag comes from the table here. The message's own HTML stays text, and its links and images
become their words. Claims may overlap and cross tags, so marks go around runs of text alone: a run
takes the look of its worst claim, and each claim ends in a sign of its own.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import pyromark
from markupsafe import Markup, escape

from sayso.model.report import ALARMS, Finding

# The worst first.
SIGNS = {
    "contradicted": "✕", "unbacked": "!", "undisclosed": "+", "past": "~", "unclear": "?",
    "backed": "✓",
}  # fmt: skip
_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_STRIKETHROUGH
)
_TAGS = {
    "Paragraph": ("<p>", "</p>"),
    "Heading": ("<h4>", "</h4>"),
    "BlockQuote": ("<blockquote>", "</blockquote>"),
    "CodeBlock": ("<pre>", "</pre>"),
    "HtmlBlock": ("<pre>", "</pre>"),
    "List": ("<ul>", "</ul>"),
    "Item": ("<li>", "</li>"),
    "Table": ('<div class="scroll"><table>', "</table></div>"),
    "TableHead": ('<tr class="head">', "</tr>"),
    "TableRow": ("<tr>", "</tr>"),
    "TableCell": ("<td>", "</td>"),
    "Emphasis": ("<em>", "</em>"),
    "Strong": ("<strong>", "</strong>"),
    "Strikethrough": ("<s>", "</s>"),
}
_ALONE = {"SoftBreak": "<br>", "HardBreak": "<br>", "Rule": "<hr>"}
_TEXTS = ("Text", "Code", "Html", "InlineHtml")
_BLOCKS = ("Paragraph", "Heading", "CodeBlock", "HtmlBlock", "Table")


class _Event(NamedTuple):
    name: str
    value: Any
    start: int  # in bytes, as the parser counts
    end: int


class _Mark(NamedTuple):
    start: int
    end: int
    number: int
    tone: str


def tone_of(finding: Finding) -> str:
    return "past" if finding.verdict in ALARMS and not finding.standing else finding.verdict


def mark_up(text: str, findings: Sequence[Finding], prefix: str) -> Iterator[Markup | int]:
    """Pieces of HTML, and each finding's index at the place where its details belong.

    The marks of finding N link to `#{prefix}-N`, and its sign has the id `{prefix}-N-said`.
    """
    source = text.encode("utf-8", "replace")
    events = [
        _Event(*_named(event), where["start"], where["end"])
        for event, where in pyromark.events_with_range(source.decode(), options=_OPTIONS)
    ]
    pen = _Pen(source, _marks(source.decode(), findings, events), prefix)
    for event in events:
        if event.name in _TEXTS:
            yield pen.write(event)
        elif event.name == "TaskListMarker":
            yield Markup("☑ " if event.value else "☐ ")
        elif event.name in ("Start", "End"):
            tag, detail = _named(event.value)
            if (event.name, tag) in (("Start", "List"), ("End", "Item")):
                yield from pen.take_ended()
            yield _tag(tag, detail, closing=event.name == "End")
            if event.name == "End" and tag in _BLOCKS:
                yield from pen.take_ended()
        else:
            yield Markup(_ALONE.get(event.name, ""))
    yield pen.signs(len(source))
    yield from pen.take_ended()


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _tag(tag: str, detail: object, *, closing: bool) -> Markup:
    if tag == "List" and detail is not None and detail is not False:
        return Markup("</ol>") if closing else Markup('<ol start="%d">') % detail
    return Markup(_TAGS.get(tag, ("", ""))[closing])


def _marks(text: str, findings: Sequence[Finding], events: Sequence[_Event]) -> list[_Mark]:
    offsets = range(len(text) + 1) if text.isascii() else _offsets(text)
    texts = [event for event in events if event.name in _TEXTS]
    marks = []
    for number, finding in enumerate(findings):
        start, end = (offsets[min(at, len(text))] for at in finding.claim.span)
        # A span may end in markup, such as a table's bar. Its sign follows its last word.
        if before := bisect_left(texts, end, key=lambda event: event.start):
            end = min(end, texts[before - 1].end)
        marks.append(_Mark(min(start, end), end, number, tone_of(finding)))
    return sorted(marks)


def _offsets(text: str) -> Sequence[int]:
    return list(accumulate((len(character.encode()) for character in text), initial=0))


class _Pen:
    """Writes the message's text in order, keeping track of the claims that it is inside."""

    def __init__(self, source: bytes, marks: Sequence[_Mark], prefix: str) -> None:
        self._source = source
        self._prefix = prefix
        self._ahead = deque(marks)
        self._open: list[_Mark] = []
        self._ended: list[int] = []

    def write(self, event: _Event) -> Markup:
        words = event.value.encode()
        at = self._source.find(words, event.start, event.end)
        pieces = []
        if at < 0:  # an entity, or code over two lines: it is not cut, for it has no offsets
            self._reach(event.end - 1)
            pieces.append(self._marked(words, event))
        while words and at >= 0:
            self._reach(at)
            cuts = [mark.end for mark in self._open] + [self._ahead[0].start if self._ahead else 0]
            size = min([len(words), *(cut - at for cut in cuts if cut > at)])
            pieces.append(self._marked(words[:size], event))
            words, at = words[size:], at + size
            pieces.append(self.signs(at))
        return Markup().join([*pieces, self.signs(event.end)])

    def signs(self, at: int) -> Markup:
        """The signs of the claims that have ended by `at`."""
        self._reach(at)
        ended = [mark for mark in self._open if mark.end <= at]
        self._open = [mark for mark in self._open if mark.end > at]
        self._ended += (mark.number for mark in ended)
        link = Markup(
            '<span class="whole">&NoBreak;<a class="sign {0}" id="{1}-said" href="#{1}"'
            ' title="{0}" aria-label="{0}: show why">{2}</a></span>'
        )
        return Markup().join(
            link.format(mark.tone, f"{self._prefix}-{mark.number}", SIGNS[mark.tone])
            for mark in ended
        )

    def take_ended(self) -> list[int]:
        ended, self._ended = self._ended, []
        return ended

    def _reach(self, at: int) -> None:
        while self._ahead and self._ahead[0].start <= at:
            self._open.append(self._ahead.popleft())

    def _marked(self, words: bytes, event: _Event) -> Markup:
        html = escape(words.decode())
        if event.name == "Code":
            html = Markup("<code>%s</code>") % html
        if not self._open:
            return html
        worst = min(self._open, key=lambda m: (list(SIGNS).index(m.tone), m.end - m.start))
        # The sign is the claim's one stop for the keyboard.
        link = Markup('<a class="claim {}" href="#{}-{}" tabindex="-1">{}</a>')
        return link.format(worst.tone, self._prefix, worst.number, html)
