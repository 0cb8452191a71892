"""A line as tokens: words with their tags, numbers, paths, code and quotations."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sayso.claims.grounding import Grounding, is_hash
from sayso.claims.markdown import Line, Piece
from sayso.claims.vocabulary import Vocabulary
from sayso.parsing.quantities import UNIT

_TOKEN = re.compile(
    rf"""(?P<url>https?://[^\s<>()（）]*[^\s<>()（）.,;:])
    |(?P<reference>\#\d+\b)
    |(?P<number>(?P<digits>\d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)?|\d{{1,15}}(?:\.\d+)?)
        (?:(?:/|[ ]of[ ]|[ ]out[ ]of[ ])(?P<out_of>\d{{1,15}}))?
        (?:[ ]?(?P<unit>{UNIT})(?:/[a-z]{{1,9}}\b)?)?(?!\w|[-./:]\w|,\d{{3}}-))
    |(?P<word>(?:~/|\.{{1,2}}/|[./@]|(?:\d{{1,3}},)+(?=\d{{3}}-))?\w+(?:(?:[-./\\'’@]|/\.|:(?=\d))\w+)*(?:\(\)|/(?!\S))?)
    |(?P<punctuation>->|=>|--|\S)""",
    re.VERBOSE,
)
_IDENTIFIER = re.compile(r"[a-z][A-Z]|\w_\w|\(\)$")
_REGULAR_PAST = re.compile(r"[A-Za-z][a-z-]{1,20}[a-df-z]ed")
_TEST_NAME = re.compile(r"^[Tt]est[_A-Z]|[._](test|spec)\.\w+$|/test_|^[A-Z]\w*[a-z]Tests?$")
_TASKS = frozenset(("lint", "tests", "types", "build", "format"))
_GUESSED = ("past", "change", "update", "guessed")
_CLOSING_QUOTES = {'"': '"', "“": "”", "「": "」", "«": "»"}
_LONGEST_PHRASE = 4
_LONGEST_QUOTATION = 80  # in tokens


class Token(Struct, frozen=True):
    """`tags` holds what kind of token it is, and all that the vocabulary says of it."""

    text: str
    start: int
    end: int
    tags: frozenset[str]
    value: float = 0
    out_of: int | None = None
    unit: str = ""
    aside: bool = False  # inside brackets

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def first(self, tags: Sequence[str]) -> str:
        return next((tag for tag in tags if tag in self.tags), "")


def read_tokens(line: Line, message: str, words: Vocabulary, ground: Grounding) -> list[Token]:
    tokens = [token for piece in line.pieces for token in _of_piece(piece, words, ground)]
    if line.ticked and tokens and tokens[0].has("base") and tokens[0].has("change", "act"):
        # A ticked "Update a.py" is done.
        tokens[0] = replace(tokens[0], tags=tokens[0].tags | {"past"})
    _mark_by_neighbours(tokens)
    return list(_with_asides(_with_phrases(list(_with_quotations(tokens, message)), words)))


def _token(text: str, start: int, end: int, *tags: str) -> Token:
    return Token(text, start, end, frozenset(tags))


def _of_piece(piece: Piece, words: Vocabulary, ground: Grounding) -> Iterator[Token]:
    if piece.kind == "cell":
        yield _token("|", piece.start, piece.end, "punctuation", "cell")
    elif piece.kind == "code":
        yield _of_code(piece, words, ground)
    elif piece.kind == "link":
        yield from _of_link(piece, words, ground)
    else:
        for found in _TOKEN.finditer(piece.text):
            yield from _of_text(found, piece.start, words, ground)


def _of_code(piece: Piece, words: Vocabulary, ground: Grounding) -> Token:
    text, where = piece.text.strip(), (piece.start, piece.end)
    if is_hash(first := text.partition(" ")[0]):
        return _token(first, *where, "hash")
    if path := ground.path(text):
        return _token(path, *where, "path", "mention")
    known = words.tags.get(text.lower(), frozenset())
    prefix = text.partition(":")[0] if ":" in text and " " not in text else ""
    if task := words.tags.get(prefix, frozenset()) & _TASKS:  # `lint:fix`, `test:unit`
        return _token(text, *where, "word", *task)
    if "tool" in known or ground.is_command(text):
        return _token(text, *where, "command", "code", "mention")
    remote = ("remote", "trunk") * text.startswith(("origin/", "upstream/"))
    return _token(text, *where, "code", "mention", *(known & {"trunk"}), *remote)


def _of_link(piece: Piece, words: Vocabulary, ground: Grounding) -> Iterator[Token]:
    if "://" in piece.address and not piece.address.startswith("file:"):
        if is_hash(piece.text):
            yield _token(piece.text, piece.start, piece.end, "hash")
        elif (path := ground.path(piece.text)) and path in piece.address:
            yield _token(path, piece.start, piece.end, "path", "mention")
        else:
            yield _token(piece.address, piece.start, piece.end, "url")
    elif path := ground.path(piece.address.removeprefix("file://")) or ground.path(piece.text):
        yield _token(path, piece.start, piece.end, "path", "mention")
    else:
        yield _of_code(piece, words, ground)


def _of_text(
    found: re.Match[str], offset: int, words: Vocabulary, ground: Grounding
) -> Iterator[Token]:
    text, start, end = found[0], offset + found.start(), offset + found.end()
    if found["number"]:
        value = float(found["digits"].replace(",", ""))
        out_of = int(found["out_of"]) if found["out_of"] else None
        yield Token(text, start, end, frozenset({"number"}), value, out_of, found["unit"] or "")
    elif found["word"]:
        yield from _of_word(text, start, words, ground)
    elif text != "\ufe0f":
        yield _token(text, start, end, found.lastgroup or "", *words.tags.get(text, ()))


def _of_word(text: str, start: int, words: Vocabulary, ground: Grounding) -> Iterator[Token]:
    end = start + len(text)
    spelt = text.lower().replace("’", "'")
    owner = words.tags.get(spelt.removesuffix("'s"), frozenset())  # "Prettier's check"
    if known := words.tags.get(spelt, owner if "tool" in owner else None):
        number = next((int(tag[1:]) for tag in known if tag[0] == "="), None)
        yield Token(text, start, end, known | {"number" if number else "word"}, number or 0)
    elif is_hash(text):
        yield _token(text, start, end, "hash")
    elif not text.isalpha() or text.isupper() or text.endswith("file"):
        parts = text.split("/")
        if path := ground.path(re.sub("['’]s$", "", text)):
            yield _token(path, start, end, "path", "mention")
        elif len(parts) > 1 and _are_words(parts, words):
            for part in parts:  # "build/lint/test", "added/updated"
                yield from _of_word(part, start, words, ground)
                start += len(part) + 1
                if start < end:
                    yield _token("/", start - 1, start, "punctuation", "and")
        else:
            yield _of_unknown(text, start)
    else:
        yield _of_unknown(text, start)


def _are_words(parts: Sequence[str], words: Vocabulary) -> bool:
    """Of which one may be a number: "ahead 1/behind 2"."""
    others = [part for part in parts if part.lower() not in words.tags]
    return not others or (len(others) == 1 and others[0].isdigit())


def _of_unknown(text: str, start: int) -> Token:
    tags: tuple[str, ...] = ("word", "unknown")
    if _IDENTIFIER.search(text):
        tags = ("name", "mention")
    elif _REGULAR_PAST.fullmatch(text):  # verbs of change are too many to list
        tags += _GUESSED
    return _token(text, start, start + len(text), *tags)


def _mark_by_neighbours(tokens: list[Token]) -> None:
    for index, token in enumerate(tokens):
        before, after = tokens[max(index - 2, 0) : index], tokens[index + 1 : index + 2]
        more: tuple[str, ...] = ()
        if token.has("mention") and _TEST_NAME.search(token.text):
            more = ("test-name",)
        elif token.text == "/" and all(t.has("command") for t in (*before[-1:], *after)):
            more = ("and",)  # "`gofmt`/`go vet`"
        elif index > 1 and before[1].text == "did" and before[0].has("self"):
            # "I did widen it"
            more = _GUESSED if token.has("unknown") else ("past",) * token.has("base")
        elif token.has("base") and [t.text for t in before] == ["had", "to"]:
            more = ("past",) * any(t.text == "I" for t in tokens[max(index - 4, 0) : index])
        elif token.text == "once" and any(t.has("preposition") for t in after):
            tokens[index] = replace(token, tags=frozenset(("word", "filler")))  # it counts times
        elif token.text == "that" and any(t.has("file") and t.text[-1] != "s" for t in after):
            tokens[index] = replace(token, tags=frozenset(("word", "determiner")))
        elif token.text.lower() == "passed" and _is_handed_on(tokens[index + 1 : index + 3]):
            tokens[index] = replace(token, tags=frozenset(("word", "past", "change", "update")))
        if more:
            tokens[index] = replace(token, tags=token.tags.union(more))


def _is_handed_on(after: Sequence[Token]) -> bool:
    """ "Passed `timeout` to the client" tells of no check."""
    code = len(after) == 2 and after[0].has("code") and not after[0].has("command")
    return code and after[1].has("to", "from")


def _with_quotations(tokens: list[Token], message: str) -> Iterator[Token]:
    """Quoted words are one token: they are named, not asserted."""
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if closing := token.has("punctuation") and _CLOSING_QUOTES.get(token.text):
            ahead = range(index + 1, min(len(tokens), index + _LONGEST_QUOTATION))
            if (last := next((i for i in ahead if tokens[i].text == closing), None)) is not None:
                text = message[token.end : tokens[last].start]
                token, index = _token(text, token.start, tokens[last].end, "quote"), last
        yield token
        index += 1


def _with_phrases(tokens: list[Token], words: Vocabulary) -> Iterator[Token]:
    index = 0
    while index < len(tokens):
        token, length = tokens[index], 1
        if token.text.lower() in words.openers and token.has("word"):
            for size in range(_LONGEST_PHRASE, 1, -1):
                run = tokens[index : index + size]
                phrase = " ".join(part.text.lower() for part in run)
                if phrase in words.tags and all(part.has("word") for part in run):
                    token = _token(phrase, token.start, run[-1].end, "word", *words.tags[phrase])
                    length = len(run)
                    break
        yield token
        index += length


def _with_asides(tokens: Iterator[Token]) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        bracket = token.text if token.has("punctuation") else ""
        depth += bracket in ("(", "（")
        yield replace(token, aside=True) if depth else token
        depth -= depth > 0 and bracket in (")", "）")
