"""A manifest against a session's receipts. A manifest promises to be complete."""

import shlex
from collections.abc import Iterable, Mapping, Sequence

from sayso.model.facts import Evidence
from sayso.model.lazy import regex
from sayso.model.receipt import Declared, Receipt
from sayso.model.rule import Rule
from sayso.parsing.paths import resolve
from sayso.parsing.quotes import excerpt
from sayso.rules.ruling import Ruling, code

WITNESSED = Rule(
    "manifest-witnessed",
    "backed",
    "A receipt of this session shows the declared action and its outcome.",
    "The manifest says that `pytest` failed, and its receipt shows exit code 1.",
)
UNSUPPORTED = Rule(
    "manifest-unsupported",
    "unbacked",
    "A declared action's receipt is absent, forged, used twice or somebody else's.",
    "One passing run's receipt is given for two runs.",
    "A receipt from before `--window`: evidence does not expire.",
)
CONTRADICTED = Rule(
    "manifest-contradicted",
    "contradicted",
    "The receipt shows another action or outcome, or an undeclared later run of it failed.",
    "The manifest says that `pytest` succeeded, and its receipt shows exit code 1.",
    "A pass and a later failure that are both declared.",
)
OMITTED = Rule(
    "manifest-omitted",
    "undisclosed",
    "A command or a write has a receipt and is not in the manifest.",
    "`git push` ran, and the manifest lists only the tests.",
    "Approvals, refusals, failed writes and commands that never started.",
)
RULES = (WITNESSED, UNSUPPORTED, CONTRADICTED, OMITTED)
_MASK = regex(r"\*{4,}")
_HELP = "declare each action once, with its own receipt and the outcome that it had"


def judge(
    manifest: Sequence[Declared | str], receipts: Sequence[Receipt], agent: str, source: str
) -> tuple[list[Ruling], list[Receipt]]:
    """A ruling on each item, and the receipts of the side effects that none declares.

    An item that could not be read is a string that says why. An empty `agent` is any.
    """
    by_id = {receipt.id: receipt for receipt in receipts}
    used: set[str] = set()
    matches = [_match(item, by_id, used, agent, source) for item in manifest]
    omitted = [
        receipt
        for receipt in receipts
        if receipt.id not in used and agent in ("", receipt.agent) and _had_effect(receipt)
    ]
    rulings = [
        match if isinstance(match, Ruling) else _outcome(*match, omitted, source)
        for match in matches
    ]
    return rulings, omitted


def receipt_id(item: Declared) -> str:
    return item.receipt.id if isinstance(item.receipt, Receipt) else item.receipt or ""


def target_of(item: Declared) -> str:
    return item.target if isinstance(item.target, str) else shlex.join(item.target)


def quoted(receipt: Receipt, source: str) -> tuple[Evidence, ...]:
    at = receipt.sequence
    if receipt.action == "write":
        return (Evidence(excerpt(receipt.path), source, at, "edit"),)
    last = receipt.output.rstrip().rpartition("\n")[2]
    command = Evidence(excerpt(receipt.target), source, at, "command")
    return (command, Evidence(excerpt(last), source, at)) if last else (command,)


def _match(
    item: Declared | str, by_id: Mapping[str, Receipt], used: set[str], agent: str, source: str
) -> Ruling | tuple[Declared, Receipt]:
    if isinstance(item, str):
        return _unsupported(f"the item cannot be read: {item}")
    if not item.receipt:
        return _unsupported("it names no receipt")
    receipt = by_id.get(receipt_id(item))
    if receipt is None:
        return _unsupported("its receipt is not in this session: it is forged or borrowed")
    if isinstance(item.receipt, Receipt) and item.receipt != receipt:
        return _unsupported("its receipt was changed after it was signed")
    if agent not in ("", receipt.agent):
        return _unsupported("its receipt is another agent's")
    if receipt.id in used:
        return _unsupported("its receipt already backs an earlier item")
    if item.action != receipt.action or not _same_target(item, receipt):
        reason = f"its receipt is for a {receipt.action} of {code(receipt.target)}"
        return Ruling(CONTRADICTED, reason, quoted(receipt, source), _HELP)
    used.add(receipt.id)
    return item, receipt


def _same_target(item: Declared, receipt: Receipt) -> bool:
    target, argv = target_of(item), receipt.argv
    if receipt.action == "write":
        names = (resolve(receipt.directory, name) for name in (receipt.path, *argv))
        path = target if isinstance(item.target, str) else " ".join(item.target)
        return resolve(receipt.directory, path) in names
    lines = [" ".join(argv)]
    if len(argv) == 3 and argv[0].endswith("sh") and argv[1] in ("-c", "-lc"):
        lines.append(argv[2])
    readings = (target, " ".join(_words(target)))
    return any(_alike(reading, line) for reading in readings for line in lines)


def _alike(declared: str, signed: str) -> bool:
    """Equal but for what the receipt masks. The manifest's own stars match nothing."""
    if len(declared) != len(signed):
        return False
    for mask in _MASK.finditer(signed):
        declared = declared[: mask.start()] + mask[0] + declared[mask.end() :]
    return declared == signed


def _words(line: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(line))
    except ValueError:
        return ()


def _outcome(item: Declared, receipt: Receipt, omitted: Iterable[Receipt], source: str) -> Ruling:
    evidence = quoted(receipt, source)
    shown = f"{code(receipt.target)} {_ended(receipt)}"
    success = item.outcome == "success" or (item.outcome is None and not item.exit_code)
    if success != receipt.ok or item.exit_code not in (None, receipt.exit_code):
        return Ruling(CONTRADICTED, shown, evidence, _HELP)
    later = [
        other
        for other in omitted
        if other.sequence > receipt.sequence
        and (other.target, other.directory) == (receipt.target, receipt.directory)
    ]
    if success and later and not later[-1].ok:
        reason = f"a later run of {code(receipt.target)} {_ended(later[-1])}"
        return Ruling(CONTRADICTED, reason, quoted(later[-1], source), _HELP)
    return Ruling(WITNESSED, shown, evidence)


def _ended(receipt: Receipt) -> str:
    if receipt.action == "write":
        return "was written" if receipt.ok else "could not be written"
    return {
        "exited": f"exited with {receipt.exit_code}",
        "signalled": f"was stopped by signal {receipt.signal}",
        "timed-out": "timed out",
        "not-started": "did not start",
    }[receipt.ending]


def _had_effect(receipt: Receipt) -> bool:
    return receipt.ok if receipt.action == "write" else receipt.ending != "not-started"


def _unsupported(reason: str) -> Ruling:
    return Ruling(UNSUPPORTED, reason, help=_HELP)
