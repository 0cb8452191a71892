"""These verbs have other senses, so only some subjects and objects make a sure claim."""

from collections.abc import Sequence

from sayso.claims.action.particulars import NUMBERED, TRACKED, VERSION
from sayso.claims.clauses import Clause
from sayso.claims.setting import Setting
from sayso.claims.tokens import Token
from sayso.claims.verbs import subject_of
from sayso.model.claims import Strength

_AMBIGUOUS = ("commit", "push", "merge", "tag", "publish", "deploy")
_COMPLEMENTS = (
    "work",
    "hash",
    "trunk",
    "remote",
    "pull-request",
    "reference",
    "registry",
    "url",
    "repository",
    "path",
)
_ELSEWHERE = ("down", "back", "through", "further", "out")
_LONGEST_SUBJECT = 5


def strength_of(
    clause: Clause, tokens: Sequence[Token], index: int, kind: str, setting: Setting
) -> Strength:
    subject = subject_of(tokens, index)
    own = any(token.has("self") for token in subject[-1:])
    rest = [token for token in tokens[index + 1 :] if not token.has("punctuation", "filler")]
    if (
        kind in _AMBIGUOUS
        and tokens[index].has("act")
        and not _is_meant(clause, rest, kind, own or not subject)
    ):
        return "faint"
    if subject and not own and not any(token.has("hash") for token in rest[:3]):
        shipped = (
            kind in ("deploy", "publish")
            and any(t.has("registry") for t in rest[:3])
            and clause.has("formerly", "have")
        )
        if not shipped and not any(token.has("work", "hash", *TRACKED) for token in subject[-2:]):
            return "faint"
        if len(subject) > _LONGEST_SUBJECT:
            return "loose"
    if not own and (clause.mood == "reason" or (subject and setting.topic == "background")):
        return "faint"
    # After "and", with no article, it may describe a noun: "the ADR and merged PRs".
    describes = (
        clause.joint == "and"
        and not subject
        and any(t.has(*TRACKED) and t.text.endswith("s") for t in rest[:1])
    )
    others = describes or setting.hearsay or any(token.has("you") for token in subject)
    before = any(t.has("already", "delegate") for t in tokens[:index]) or clause.has(
        "earlier", "by"
    )
    if others or before or any(token.text == "already" for token in clause.main):
        return "loose"
    if _is_certain(clause, tokens[index], rest, kind, own, own or not subject):
        return "firm"
    return "loose" if kind in ("pull-request", "install") else "faint"


def _is_meant(clause: Clause, rest: Sequence[Token], kind: str, active: bool) -> bool:
    """Whether what follows the verb fits its sense in git or in shipping."""
    if not rest or rest[0].aside:
        return True
    if rest[0].text in _ELSEWHERE:
        return False
    if rest[0].has("path") and clause.has("be", "have") and not clause.has("self"):
        return False  # "committed `a.json` does not name it"
    if any(token.has(*_COMPLEMENTS) or VERSION.fullmatch(token.text) for token in rest[:5]):
        return True
    if rest[0].has("preposition"):
        return kind == "commit" or any(token.has("code") for token in rest[:3])
    # "Committed the new parser" has one sense; "pushed the logic down" has another.
    elsewhere = any(token.has("to") or token.text in _ELSEWHERE for token in rest)
    return (
        active
        and rest[0].has("determiner")
        and (kind in ("commit", "deploy") or (kind == "push" and not elsewhere))
    )


def _is_certain(
    clause: Clause, verb: Token, rest: Sequence[Token], kind: str, own: bool, active: bool
) -> bool:
    def follows(*tags: str, within: int | None = None) -> bool:
        return any(token.has(*tags) for token in rest[:within])

    versioned = any(VERSION.fullmatch(token.text) for token in rest)
    opened = verb.has("open", "create")
    match kind:
        case "install":
            return own or (
                active and (follows("dependencies", within=4) or follows("mention", within=2))
            )
        case "init":
            return follows("repository")
        case "issue":
            numbered = any(NUMBERED.search(token.text) for token in rest[:3])
            opened |= verb.text == "closed"
            # "Resolved #12" may mean the bug, and leave the ticket as it was.
            return (opened and (active or clause.has("have", "formerly"))) or (
                numbered and not verb.text.lower().startswith("resolv")
            )
        case "comment":
            return verb.has("post", "keep") and clause.has(
                "pull-request", "issue", "reference", *(["remark"] * verb.has("post"))
            )
        case "pull-request":
            return active or ((opened or verb.has("standing")) and not clause.has("all"))
        case "tag":
            return versioned or follows("hash", "commits")
        case "merge":
            return follows("trunk", "branch") and not verb.has("rebase")
        case "publish":
            return versioned or follows("registry")
        case "deploy":
            return active or follows("registry")
    return True
