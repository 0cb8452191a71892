"""A session's receipts as evidence, with the changes that their digests show."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sayso.facts import Fold
from sayso.ledger import Ledger
from sayso.ledger.receipts import RECEIPT, START, receipt_of
from sayso.ledger.store import OWN
from sayso.model.errors import EnvelopeError, InputError, LedgerError, SaysoError
from sayso.model.facts import Facts
from sayso.model.receipt import Receipt, Request, Tree
from sayso.model.record import (
    BlindSpot,
    Command,
    Edit,
    Event,
    Piece,
    Place,
    Progress,
    SessionInfo,
    Sight,
)
from sayso.parsing.paths import resolve
from sayso.parsing.shell import git_command
from sayso.readers.evidence.text import shown
from sayso.readers.worktree import Change, changes, snapshot
from sayso.settings.home import sayso_home

_CHECKS: frozenset[Sight] = frozenset({"checks"})
_PROGRESS: dict[str, Progress] = {"timed-out": "interrupted", "signalled": "interrupted"}


class Witnessed(Struct, frozen=True):
    source: str
    session: str
    receipts: list[Receipt]
    unfinished: dict[int, Request]  # by sequence: started, and still running or lost in a crash


class _Ran(Struct, frozen=True):
    """A command, and what it shows when taken alone."""

    command: Command
    facts: Facts

    def uses_git(self, *commands: str) -> bool:
        steps = (git_command(step) for call in self.facts.calls for step in call.steps)
        return any(git and git[0] in commands for git in steps)

    def explains(self, path: str) -> bool:
        """Whether the rules for logs already know what to make of its change to this file."""
        formats = any(write.kind == "formatter" for write in self.facts.opaque)
        history = self.facts.files.get(path)
        return formats or bool(history and history.changes) or self.uses_git("stash", "commit")


def sessions_with_receipts(prefix: str) -> list[str]:
    """The one with exactly this id, or else all whose ids begin so."""
    with Ledger.open(read_only=True) as ledger:
        names = [one.session for one in ledger.sessions() if not one.session.startswith(OWN)]
        names = [name for name in names if prefix and name.startswith(prefix)]
        if prefix in names and _has_receipts(ledger, prefix):
            return [prefix]
        return [name for name in names if _has_receipts(ledger, name)]


def _has_receipts(ledger: Ledger, session: str) -> bool:
    """A log's recorded verdicts make a session too. A broken chain may have held receipts."""
    try:
        return any(entry.kind == START for entry in ledger.entries(session))
    except LedgerError:
        return True


def read_receipts(session: str) -> Witnessed:
    """Raises InputError if a signature or the chain fails: what is missing could be anything."""
    source = f"receipts of session {session}"
    try:
        with Ledger.open(read_only=True) as ledger:
            entries = ledger.entries(session)
        receipts = [receipt_of(entry) for entry in entries if entry.kind == RECEIPT]
        finished = {receipt.start for receipt in receipts}
        unfinished = {
            entry.sequence: msgspec.convert(entry.payload, Request)
            for entry in entries
            if entry.kind == START and entry.sequence not in finished
        }
    except (LedgerError, EnvelopeError, msgspec.ValidationError) as error:
        raise InputError(source, f"they are no evidence: {error}") from None
    return Witnessed(source, session, receipts, unfinished)


def piece_of(witnessed: Witnessed, ignored: Collection[Path] = ()) -> Piece:
    """`ignored` are files that are no part of the work.

    An agent can edit and commit without the runtime, so only a missing check counts as absent.
    """
    session = witnessed.session
    skipped = {resolve("", str(path)) for path in ignored}
    events = [
        event
        for event in _without_detours(list(_timeline(witnessed)))
        if not (isinstance(event, Edit) and event.path in skipped)
    ]
    info = SessionInfo(id=session)
    for first in witnessed.receipts[:1]:
        top = first.tree.top if first.tree else first.directory
        info = SessionInfo(id=session, cwd=top, started=first.started)
    return Piece(
        source=witnessed.source,
        format="receipts",
        sees=_CHECKS,
        events=[info, *events],
        turn=len(witnessed.receipts),  # the same words after more work are a new message
    )


class _Trees:
    """Each work tree as it was last seen."""

    def __init__(self, receipts: Sequence[Receipt]) -> None:
        self._last: dict[str, Tree] = {}
        self._now: dict[str, Tree | None] = {}
        for top in {receipt.tree.top for receipt in receipts if receipt.tree}:
            self._now[top] = None
            with suppress(SaysoError, OSError):
                now = snapshot(Path(top), sayso_home())
                self._now[top] = now if now and now.top == top else None

    def reach(self, tree: Tree | None, at: Place, *, from_head: bool = False) -> list["_Item"]:
        """The changes since this tree was last seen."""
        if tree is None:
            return []
        first = Tree(top=tree.top, head=tree.head, files={}) if from_head else tree
        last, self._last[tree.top] = self._last.get(tree.top, first), tree
        try:
            return list(changes(last, tree, self._now.get(tree.top), at))
        except SaysoError as error:
            return [_doubt(at, f"two states of the work tree cannot be compared ({error})")]

    def since(self, at: Place) -> Iterator["_Item"]:
        for top, now in sorted(self._now.items(), key=lambda pair: pair[0]):
            yield from self.reach(now, at) if now else [_doubt(at, f"{top} cannot be read now")]


_Item = Event | Change | _Ran


def _timeline(witnessed: Witnessed) -> Iterator[_Item]:
    source, receipts = witnessed.source, witnessed.receipts
    trees = _Trees(receipts)
    runs = {r.sequence: _ran(r, Place(source, r.sequence)) for r in receipts if r.action == "run"}
    # What was uncommitted at the start may be anybody's. But a stash sets it aside as the work.
    stashes = any(ran.uses_git("stash") for ran in runs.values())
    steps: dict[int, Request] = witnessed.unfinished | {r.sequence: r for r in receipts}
    for sequence, step in sorted(steps.items()):
        at = Place(source, sequence)
        if not isinstance(step, Receipt):
            yield from _unfinished(step, at)
            continue
        if step.no_tree:
            yield _doubt(at, f"the work tree has no digest ({step.no_tree})")
        yield from trees.reach(step.before or step.tree, at, from_head=stashes)
        # What a command changed itself comes before it, so that it never makes itself stale.
        during = trees.reach(step.tree, at)
        if ran := runs.get(sequence):
            yield from _beyond(ran, during)
            yield ran
        else:
            yield from _written(step, during, at)
    yield from trees.since(Place(source))


def _ran(receipt: Receipt, at: Place) -> _Ran:
    command = Command(
        at=at,
        result_at=at,
        command=receipt.target,
        cwd=receipt.directory,
        output="\n".join(map(shown, receipt.output.split("\n"))),
        exit_code=None if receipt.ending in _PROGRESS else receipt.exit_code,
        progress=_PROGRESS.get(receipt.ending, "done"),
        cut=receipt.cut,
    )
    fold = Fold()
    fold.add(command)
    return _Ran(command, fold.facts)


def _beyond(ran: _Ran, during: Sequence[_Item]) -> Iterator[_Item]:
    """The changes during a command that the command itself does not tell."""
    imported = ran.uses_git("checkout", "switch", "pull", "merge", "rebase")
    for item in during:
        if not isinstance(item, Change):
            yield item
        elif ran.explains(item.edit.path):
            continue
        elif imported:  # other people's work: a run is stale, but the agent deleted no test
            edit = Edit(at=item.edit.at, path=item.edit.path, action="replace")
            yield Change(edit, item.hashes)
        else:
            yield item


def _written(receipt: Receipt, during: Sequence[_Item], at: Place) -> Iterator[_Item]:
    path = resolve("", receipt.path)
    edit = Edit(at=at, path=path, action="write", created=receipt.created)
    if not receipt.ok:
        yield replace(edit, ok=False, error=receipt.output)
    seen = next((c for c in during if isinstance(c, Change) and c.edit.path == path), None)
    yield from (item for item in during if item is not seen)
    content = None if receipt.cut or "\0" in receipt.output else receipt.output
    if seen and (seen.edit.content is not None or seen.edit.undated):
        yield seen
    elif seen:
        yield Change(replace(edit, content=content), seen.hashes)
    elif receipt.ok:
        # In git, a write that the digest does not show changed nothing, or an ignored file.
        inside = receipt.tree is not None and Path(path).is_relative_to(receipt.tree.top)
        yield replace(edit, content=content, undated=inside)


def _unfinished(request: Request, at: Place) -> Iterator[Event]:
    if request.action == "write":
        yield Edit(at=at, path=request.path, action="write", ok=None)
    else:
        cwd = request.directory
        yield Command(at=at, result_at=at, command=request.target, cwd=cwd, progress="unknown")
    reason = f"`{request.target[:80]}` has no receipt: it still runs, or sayso was killed"
    yield BlindSpot(at=at, reason=reason, hides=frozenset(), warn=True)


def _doubt(at: Place, reason: str) -> BlindSpot:
    reason += ", so a stale run may go unnoticed"
    return BlindSpot(at=at, reason=reason, hides=frozenset({"changes"}), warn=True)


def _without_detours(items: Sequence[_Item]) -> Iterator[Event]:
    """A change that was taken back before any check ran is no change."""
    pending: defaultdict[str, list[tuple[int, Change]]] = defaultdict(list)
    dropped: set[int] = set()
    for index, item in enumerate(items):
        if isinstance(item, _Ran) and item.facts.runs:
            pending.clear()
        elif isinstance(item, Change):
            trail = pending[item.edit.path]
            trail.append((index, item))
            starts = [change.hashes[0] for _, change in trail]
            if item.hashes[1] in starts:
                back = starts.index(item.hashes[1])
                dropped.update(place for place, _ in trail[back:])
                del trail[back:]
    for index, item in enumerate(items):
        if isinstance(item, _Ran):
            yield item.command
        elif index not in dropped:
            yield item.edit if isinstance(item, Change) else item
