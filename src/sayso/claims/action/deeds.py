"""Which action a verb and its object name."""

from collections.abc import Sequence

from sayso.claims.action.particulars import NUMBERED, TICKET, TRACKED
from sayso.claims.tags import any_has, has_pair, index_of
from sayso.claims.tokens import Token
from sayso.claims.verbs import subject_of

# Each chore, and what it is done to.
_CHORES = {
    "stage": ("work", "path"),
    "stash": ("work", "path"),
    "restart": ("server",),
    "retrigger": ("ci", "job", "run"),
    "cancel": ("ci", "job", "run"),
    "uninstall": ("mention", "dependencies"),
    "ask": ("review",),
}
_AFTER_A_PLACE = (
    "branch", "preposition", "filler", "and", "past", "negation", "already", "because", "condition",
)  # fmt: skip
_DEEDS = ("commit", "push", "tag", "merge", "install", "publish", "deploy", "init")


def _stands(tokens: Sequence[Token], index: int) -> tuple[str, str] | None:
    """The deed that a state implies: "the PR is up", "it is on the remote"."""
    token, before, after = tokens[index], tokens[:index], tokens[index + 1 : index + 5]
    linked = any_has(before[-2:], "be")
    placed = any_has(after[:3], "trunk", "remote") and after[0].text != "against"
    if token.has("standing") and linked and not placed:
        ahead = tokens[index + 1 : index + 8] if any_has(after[:1], "as", "for") else ()
        opened = any_has((*before[-4:], *ahead), "pull-request")
        return ("pull-request", "create") if opened else None
    if token.has("pass") and any_has(before[-1:], "commits", "push"):
        return ("push" if before[-1].has("push") else "commit"), "state"  # "the commit succeeded"
    if token.has("have") and any(t.has("remote") and t.has("code") for t in before[-2:]):
        return ("push", "state") if any_has(after[:2], "pronoun", "work") else None
    if token.has("on") and (any_has(before[-3:], "be") or has_pair(before[-2:], "now", "standing")):
        up = any_has(before[-1:], "standing")
        there = to_git(after[:3], "remote") or (up and to_git(after[:3], "trunk"))
        ours = all(
            t.has("work", "determiner", "hash") and not t.has("branch")
            for t in subject_of(tokens, index - up)
        )
        return ("push", "state") if there and ours else None
    return None


def deed_of(tokens: Sequence[Token], index: int) -> tuple[str, str] | None:
    """The kind of action that the verb and its object name, and what was done to it."""
    token = tokens[index]
    if token.has("past") and token.has("refused") and any_has(tokens[:index][-2:], "push"):
        return "push", "refused"  # "the first push was rejected"
    if not token.has("past") or token.has("pass"):
        return _stands(tokens, index)
    if token.has("chore") and ((chore := _chore(tokens, index)) or not token.has("track")):
        return chore
    if token.text.lower() == "deleted" and _thing(tokens, index) == "branch":
        return "chore", "unbranch"
    if token.has("tag") and _thing(tokens, index) in ("issue", "pull-request"):
        return _thing(tokens, index), "edit"
    if token.has("publish", "sync") and to_git(tokens[index + 1 :], "remote"):
        return "push", ""
    if token.has("act") and (deed := token.first(_DEEDS)):
        tracked = deed == "merge" and any(
            t.has("pull-request", "reference") and t.aside == token.aside for t in tokens
        )
        if token.has("rebase"):
            return "merge", "rebase"
        if deed == "push" and any_has(tokens[index + 1 : index + 3], "tags"):
            return "push", "tags"
        return ("pull-request", "merge") if tracked else (deed, "")
    if token.has("post"):
        return "comment", ""
    if thing := _thing(tokens, index):
        return _done_to(thing, tokens, index)
    if token.text.lower() == "filed" and any_has(tokens[index + 1 : index + 4], "tracker"):
        return "issue", "create"
    return _tracked_elsewhere(tokens, index) if token.has("track") else None


def _done_to(thing: str, tokens: Sequence[Token], index: int) -> tuple[str, str] | None:
    """The deed where only the object makes the verb one: "created a branch", "left a comment"."""
    token = tokens[index]
    makes = token.has("open", "create", "add") or token.text.lower() in ("made", "left")
    rewords = token.has("change") and any_has(tokens[index + 1 : index + 5], "description")
    if not (makes or rewords or token.has("close", "touch", "move", "track")):
        return None
    verb = "create" if makes else "close" if token.has("close") else "edit"
    if token.has("touch") and not any_has(tokens, "description"):
        verb = "update"  # a push does that too
    if thing == "branch":  # code has branches too
        return ("branch", "") if token.has("create", "open") else None
    if thing == "tags":
        return ("tag", "") if token.has("create") else None
    if thing == "commits":
        return ("commit", "") if makes else None
    if thing == "remark":
        on_tracker = token.has("keep") or any_has(tokens, "pull-request", "issue", "reference")
        if any(t.text == "review" for t in tokens) and token.has("track"):
            return "pull-request", "edit"
        verb = "close" if any_has(tokens[index:], "close") else verb
        return ("comment", verb) if on_tracker or verb == "close" else None
    return thing, verb


def to_git(words: Sequence[Token], *places: str) -> bool:
    """Whether a place in git is named. "The main thread" and "a remote queue" are none."""
    for token, after in zip(words[:5], [*words[1:], None], strict=False):
        noun = (
            after is not None
            and after.aside == token.aside
            and after.has("word")
            and not after.has(*_AFTER_A_PLACE)
        )
        if token.has(*(places or ("branch", "trunk", "remote", "repository"))) and not noun:
            return True
    return False


def _chore(tokens: Sequence[Token], index: int) -> tuple[str, str] | None:
    """A chore, where the verb's object or subject shows that sense."""
    chore = tokens[index].first(tuple(_CHORES))
    near = [*tokens[index + 1 : index + 7], *tokens[:index]]
    if chore == "ask":  # a reviewer requests changes, and the user may have requested this review
        near = list(tokens[index + 1 : index + 5])
    fits = any_has(near, *_CHORES[chore])
    return ("chore", chore) if fits else None


def _tracked_elsewhere(tokens: Sequence[Token], index: int) -> tuple[str, str] | None:
    """ "Attached it to the PR", "marked it ready for review"."""
    after = tokens[index + 1 : index + 8]
    it = any_has(after[:1], "pronoun")
    if not any(t.has("pull-request") or (it and t.text == "review") for t in after):
        return None
    commented = any(t.has("remark") and t.text != "review" for t in after)
    return ("comment", "") if commented else ("pull-request", "edit")


def _thing(tokens: Sequence[Token], index: int) -> str:
    """What the verb's object, or else its subject, is: a commit, a pull request, an issue."""
    things = (*TRACKED, "commits", "branch", "tags")
    after = tokens[index + 1 :]
    called = index_of(after, "as")
    heads = [after[:5], subject_of(tokens, index)[:4], after[called + 1 :][:4] if called else []]
    for words in heads:
        for position, token in enumerate(words):
            if token.has("preposition") and not (
                token.has("of") and position and words[position - 1].has("description")
            ):
                break
            beyond = words[position + 1 : position + 2]
            if token.has(*things) and not any(map(_is_other_noun, beyond)):
                return "remark" if any_has(beyond, "remark") else token.first(things)
            if position == 0 and (TICKET.fullmatch(token.text) or NUMBERED.search(token.text)):
                return "pull-request" if "/pull/" in token.text else "issue"
    return ""


def _is_other_noun(token: Token) -> bool:
    """ "The commit hook" is no commit, where "the PR description" is the PR's."""
    noun = token.has("definition", "unknown", "file") and not token.has("past", "description")
    return noun and not TICKET.fullmatch(token.text)
