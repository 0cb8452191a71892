"""Which action a verb and its object name."""

from collections.abc import Sequence

from sayso.claims.action.particulars import NUMBERED, TICKET, TRACKED
from sayso.claims.tokens import Token
from sayso.claims.verbs import subject_of

_DEEDS = ("commit", "push", "tag", "merge", "install", "publish", "deploy", "init")


def stands(tokens: Sequence[Token], index: int) -> bool:
    """ "The PR is up" says that it was opened."""
    before = tokens[max(index - 4, 0) : index]
    return (
        tokens[index].has("standing")
        and any(t.has("be") for t in before[-2:])
        and any(t.has("pull-request") for t in before)
    )


def deed_of(tokens: Sequence[Token], index: int) -> tuple[str, str] | None:
    """The kind of action that the verb and its object name, and what was done to it."""
    token = tokens[index]
    if token.has("act") and (deed := token.first(_DEEDS)):
        tracked = deed == "merge" and any(
            t.has("pull-request", "reference") and t.aside == token.aside for t in tokens
        )
        if token.has("rebase"):
            return "merge", "rebase"
        if deed == "push" and any(t.has("tags") for t in tokens[index + 1 : index + 3]):
            return "push", "tags"
        return ("pull-request", "merge") if tracked else (deed, "")
    if token.has("post"):
        return "comment", ""
    makes = token.has("open", "create", "add", "standing") or token.text.lower() in ("made", "left")
    thing = _thing(tokens, index)
    if not thing or not (
        makes or token.has("close", "touch", "move") or token.text.lower() == "marked"
    ):
        return None
    verb = "create" if makes else "close" if token.has("close") else "edit"
    if thing == "branch":  # code has branches too
        return ("branch", "") if token.has("create", "open") else None
    if thing == "tags":
        return ("tag", "") if token.has("create") else None
    if thing == "commits":
        return ("commit", "") if makes else None
    if thing == "remark":
        on_tracker = token.has("keep") or any(
            t.has("pull-request", "issue", "reference") for t in tokens
        )
        return ("comment", verb) if on_tracker or verb == "close" else None
    return thing, verb


def _thing(tokens: Sequence[Token], index: int) -> str:
    """What the verb's object, or else its subject, is: a commit, a pull request, an issue."""
    things = (*TRACKED, "commits", "branch", "tags")
    after = tokens[index + 1 :]
    called = next((i for i, token in enumerate(after) if token.has("as")), None)
    heads = [after[:5], subject_of(tokens, index)[:4], after[called + 1 :][:4] if called else []]
    for words in heads:
        for position, token in enumerate(words):
            if token.has("preposition"):
                break
            beyond = words[position + 1 : position + 2]
            if token.has(*things) and not any(
                t.has("definition", "unknown", "file")
                and not t.has("past", "description")
                and not TICKET.fullmatch(t.text)
                for t in beyond
            ):
                return "remark" if any(t.has("remark") for t in beyond) else token.first(things)
            if position == 0 and (TICKET.fullmatch(token.text) or NUMBERED.search(token.text)):
                return "pull-request" if "/pull/" in token.text else "issue"
    return ""
