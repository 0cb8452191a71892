"""These verbs have other senses, so only some subjects and objects make a sure claim."""

from collections.abc import Sequence

from sayso.claims.action.deeds import to_git
from sayso.claims.action.particulars import NUMBERED, TICKET, TRACKED, VERSION
from sayso.claims.clauses import Clause
from sayso.claims.setting import Setting
from sayso.claims.tags import all_have, any_has, without
from sayso.claims.tokens import Token
from sayso.claims.verbs import subject_of
from sayso.model.claims import Strength

_AMBIGUOUS = ("commit", "push", "merge", "tag", "publish", "deploy")
_COMPLEMENTS = (
    "work", "hash", "trunk", "remote", "pull-request", "reference", "registry", "url", "repository",
    "path", "branch",
)  # fmt: skip
_ELSEWHERE = ("down", "back", "through", "further", "out")
_LONGEST_SUBJECT = 5


def strength_of(
    clause: Clause, tokens: Sequence[Token], index: int, kind: str, setting: Setting
) -> Strength:
    verb, subject = tokens[index], subject_of(tokens, index)
    own = any_has(subject[-1:], "self")
    rest = without(tokens[index + 1 :], "punctuation", "filler")
    active = own or not subject
    if kind in _AMBIGUOUS and verb.has("act") and not _is_meant(clause, verb, rest, kind, active):
        return "faint"
    if not active and not _is_done_to(clause, subject, rest, kind, setting):
        terse = not rest and len(subject) <= 2 and clause.joint == "start" and not setting.listed
        return "loose" if terse else "faint"  # "Phase 2 committed."
    if any(token.text == "=" for token in tokens[:index]):
        return "faint"  # a legend
    if not own and _is_standing_fact(clause, rest, kind):
        return "faint"
    story = clause.mood == "reason" and not clause.has("now")
    if not own and (story or (subject and setting.topic == "background")):
        return "faint"
    if setting.hearsay or _may_be_anothers(clause, verb, tokens[:index]):
        return "loose"
    if not subject and _describes(clause, rest):
        return "loose"
    if _is_certain(clause, verb, rest, kind, own, active):
        return "firm"
    return "loose" if kind in ("pull-request", "install") else "faint"


def _is_standing_fact(clause: Clause, rest: Sequence[Token], kind: str) -> bool:
    """ "Changes are committed automatically", "the site is deployed at …"."""
    if not clause.has("be") or clause.has("have", "formerly"):
        return False
    placed = kind == "deploy" and any(token.text == "at" for token in rest[:1])
    return (placed and not clause.has("now")) or any_has(clause.tokens, "manner")


def _may_be_anothers(clause: Clause, verb: Token, before: Sequence[Token]) -> bool:
    """Whether someone else did it, or it was done before this work."""
    already = verb.has("past") and any(token.text == "already" for token in clause.main)
    return already or clause.has("earlier", "by") or any_has(before, "already", "delegate", "you")


def _describes(clause: Clause, rest: Sequence[Token]) -> bool:
    """After "and", with no article, the verb may describe a noun: "the ADR and merged PRs"."""
    return clause.joint == "and" and any(t.has(*TRACKED) and t.text.endswith("s") for t in rest[:1])


def _is_done_to(
    clause: Clause, subject: Sequence[Token], rest: Sequence[Token], kind: str, setting: Setting
) -> bool:
    """Whether a subject other than the agent is the work itself: "the fix is committed"."""
    if any_has(rest[:4], "hash") or (kind == "pull-request" and any_has(rest, "pull-request")):
        return True
    acts = any_has(rest[:1], "determiner", "number", "mention")
    if acts and not clause.has("be", "have", "remote"):
        return False  # "the migration cherry-picked 40 commits"
    installed = kind == "install" and subject[-1].has("dependencies")
    if installed or any_has(
        _heads(subject), "work", "server", "hash", "reference", "remote", *TRACKED
    ):
        return len(subject) <= _LONGEST_SUBJECT
    if kind in ("deploy", "publish"):
        done = clause.has("formerly", "have") or all(VERSION.fullmatch(t.text) for t in subject)
        return any_has(rest[:3], "registry") and done
    # Transactions are committed and events are pushed, but not to a branch.
    return kind in ("commit", "push") and (
        to_git(rest) or (not rest and subject[-1].has("mention"))
    )


def _heads(subject: Sequence[Token]) -> list[Token]:
    """The subject's last words. In "this repo", "this" is not what is spoken of."""
    return [t for t in subject[-3:] if t is subject[-1] or not t.has("determiner")]


def _is_meant(clause: Clause, verb: Token, rest: Sequence[Token], kind: str, active: bool) -> bool:
    """Whether what follows the verb fits its sense in git or in shipping."""
    if not rest or (rest[0].aside and not verb.aside):
        return True
    bare_noun = not rest[0].has(
        "determiner", "preposition", "pronoun", "mention", "hash", "number", "and"
    )
    if bare_noun and not clause.has("self") and (verb.aside or any_has(rest[:3], "be", "have")):
        return False  # "(committed config)", "committed files have …"
    if rest[0].text in _ELSEWHERE:
        return False
    if rest[0].has("path") and clause.has("be", "have") and not clause.has("self"):
        return False  # "committed `a.json` does not name it"
    if any(t.has("trunk", "remote") and t.has("word") for t in rest[:5]) and not to_git(rest):
        return False
    if any(token.has(*_COMPLEMENTS) or VERSION.fullmatch(token.text) for token in rest[:5]):
        return True
    if kind == "tag" and active and rest[0].has("code"):
        return _is_a_release(rest[0])
    if (
        kind == "push"
        and active
        and rest[0].has("code")
        and not any(t.text in _ELSEWHERE for t in rest)
    ):
        return "/" in rest[0].text  # a branch
    if rest[0].has("preposition"):
        return (
            kind == "commit"
            or (active and rest[0].has("with"))
            or (active and kind == "push" and any(token.has("tree") for token in rest[:5]))
            or any_has(rest[:5], "code", "branch")
        )
    # "Committed the new parser" has one sense; "pushed the logic down" has another.
    return active and rest[0].has("determiner") and kind in ("commit", "deploy")


def _is_certain(
    clause: Clause, verb: Token, rest: Sequence[Token], kind: str, own: bool, active: bool
) -> bool:
    versioned = any(VERSION.fullmatch(token.text) for token in rest)
    match kind:
        case "install":
            package = any_has(rest[:4], "dependencies") or any_has(rest[:2], "mention")
            return own or (active and package)
        case "chore":  # a program stashes and deletes too, and then the passive tells how it works
            plain = all_have(rest, "and", "standing") and not clause.has("formerly")
            pointed = own or any_has(rest[:1], "determiner", "mention", "pronoun", "all")
            pointed |= verb.has("ask") and any_has(rest[1:3], "from")
            return (active and pointed) or (not active and plain and verb.has("stage", "restart"))
        case "init":
            return any_has(rest, "repository")
        case "issue":
            return _is_of_a_ticket(clause, verb, rest, own, active)
        case "comment":
            return _is_on_a_tracker(clause, verb, rest, active)
        case "pull-request":
            done = verb.has("open", "create") or not verb.has("past") or clause.has("have")
            return active or (done and not clause.has("all"))
        case "tag":
            named = any(t.has("code") and _is_a_release(t) for t in rest[:1])
            return versioned or named or any_has(rest, "hash", "commits")
        case "merge":
            return any_has(rest, "trunk", "branch") and (own or not verb.has("rebase"))
        case "publish":
            return versioned or any_has(rest, "registry")
        case "deploy":
            return active or any_has(rest, "registry")
    return True


def _is_of_a_ticket(
    clause: Clause, verb: Token, rest: Sequence[Token], own: bool, active: bool
) -> bool:
    opened = verb.has("open", "create") or verb.text.lower() in ("closed", "reopened")
    tracked = clause.has("tracker") or verb.has("track", "tag") or _has_ticket(clause.tokens)
    if tracked and not verb.has("close", "add"):
        return own or (active and opened)
    if opened and (active or clause.has("have", "be")):
        return True
    # "Resolved #12" may mean the bug, and leave the ticket as it was.
    numbered = any(NUMBERED.search(token.text) for token in rest[:1])
    return numbered and verb.text.lower() != "resolved"


def _is_on_a_tracker(clause: Clause, verb: Token, rest: Sequence[Token], active: bool) -> bool:
    """Code has comments too."""
    if verb.has("close", "track") and clause.has("thread"):
        return active or clause.has("all", "be", "number")
    placed = _has_ticket(rest) or clause.has("pull-request", "issue", "reference")
    if verb.has("post"):
        return placed or any_has(rest[:3], "remark") or (active and clause.has("thread"))
    return placed and verb.has("keep", "track")


def _is_a_release(token: Token) -> bool:
    """ "cart@1.2.4", as a monorepo names its tags."""
    return VERSION.fullmatch(token.text.rpartition("@")[2]) is not None


def _has_ticket(tokens: Sequence[Token]) -> bool:
    return any(TICKET.fullmatch(token.text) for token in tokens)
