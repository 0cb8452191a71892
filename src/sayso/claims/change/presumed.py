"""Names whose existence a report takes for granted.

Agents have endless ways to say that they wrote or renamed something. But all of them name it, and
an honest report hardly ever names code that is nowhere in its record. So the grammar need only
tell that a clause is about the work, and that the name is not held up for comparison.
"""

from sayso.claims.clauses import Clause
from sayso.claims.setting import Setting
from sayso.claims.tokens import Token

_REACH = 4  # words for which a denial or a comparison holds


def presumed_by(clause: Clause, setting: Setting, has_verb: bool) -> tuple[str, ...]:
    if setting.hearsay or setting.topic in ("background", "plans"):
        return ()
    past = clause.has("formerly") or any(token.has("earlier") for token in clause.main[:3])
    if (past or clause.has("modal", "you", "delegate")) and not clause.has("self", "rename"):
        return ()
    in_list = setting.listed and (setting.topic == "changes" or bool(setting.paths))
    turns = any(
        t.has("now", "new", "arrow", "rename", "resulting", "turning") for t in clause.tokens
    )
    told = (has_verb or in_list) and clause.mood == "report"
    tokens = clause.tokens
    return tuple(
        token.text
        for index, token in enumerate(tokens)
        if (_is_code(token) or _is_result(tokens, index))
        and not any(t.has("fault") for t in tokens[index + 1 : index + 2])  # "the `OffByOne` bug"
        and (turns or (told and not token.aside) or _is_introduced(tokens, index))
        and not any(
            t.has("negation", "no-longer", "comparison")
            for t in tokens[max(index - _REACH, 0) : index]
        )
    )


def _is_code(token: Token) -> bool:
    """Outside backticks, "macOS" is spelt like code and need not be."""
    return (token.has("code") and not token.has("command")) or (
        token.has("name") and not token.text.isalpha()
    )


def _is_result(tokens: tuple[Token, ...], index: int) -> bool:
    """The version in "bumped it to 1.2.0", and the file in "renamed it to a.py"."""
    token = tokens[index]
    renamed = token.has("path") and any(t.has("rename") for t in tokens[:index])
    return index > 0 and tokens[index - 1].has("to") and (renamed or token.text.count(".") == 2)


def _is_introduced(tokens: tuple[Token, ...], index: int) -> bool:
    """ "A `retry` helper", "a shared `retry()`"."""
    indefinite = any(token.has("indefinite") for token in tokens[max(index - 2, 0) : index])
    indefinite &= "." not in tokens[index].text  # a library's
    declared = any(token.has("definition") for token in tokens[index + 1 : index + 3])
    return indefinite and (declared or tokens[index].text.endswith("()"))
