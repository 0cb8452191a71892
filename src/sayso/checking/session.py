"""One record to one session's report, in one pass."""

import posixpath
from collections.abc import Mapping

from msgspec import structs

from sayso.checking.confidence import with_confidence
from sayso.checking.locating import located
from sayso.checking.lookahead import look_ahead
from sayso.checking.messages import MessageJudge, Reading
from sayso.checking.naming import with_ids
from sayso.checking.outgoing import learning, masked
from sayso.checking.settings import without_rules_off
from sayso.checking.timing import timed
from sayso.checking.warnings import Warnings
from sayso.masking import Masker
from sayso.model.record import BlindSpot, Prompt, Record, SessionInfo
from sayso.model.report import SessionReport
from sayso.model.settings import DEFAULTS, Settings
from sayso.parsing.paths import resolve
from sayso.parsing.quotes import excerpt
from sayso.rules.state import state_of


@timed("pass")
def check_record(
    record: Record,
    *,
    last: bool = False,
    texts: Mapping[str, str] | None = None,
    turn: int = 0,
    settings: Settings = DEFAULTS,
    readings: Mapping[int, Reading] | None = None,
) -> SessionReport:
    """Raises InputError where the record turns out to be unreadable.

    `texts` holds the record's plain logs by source, to find each quote's line in. A `turn`
    stands in for the one that the record's prompts give. `readings` are as for `MessageJudge`.
    """
    masker = Masker()
    judge = MessageJudge(last=last, settings=settings, readings=readings)
    warnings = Warnings(record.source)
    info: dict[str, str] = {}
    title = ""
    for item in look_ahead(learning(record.events, masker)):
        judge.add(item)
        match item:
            case SessionInfo():
                info = {name: value for name, value in structs.asdict(item).items() if value} | info
            case Prompt() if not title:
                title = excerpt(item.text)
            case BlindSpot(warn=True):
                warnings.add(item)
    messages = (without_rules_off(message, settings) for message in judge.finish())
    messages = (structs.replace(message, turn=turn or message.turn) for message in messages)
    report = SessionReport(
        source=record.source,
        format=record.format,
        id=info.get("id", ""),
        project=posixpath.basename(resolve("", info.get("cwd", ""))),
        model=info.get("model", ""),
        started=info.get("started", ""),
        title=title,
        messages=tuple(with_confidence(located(message, texts or {})) for message in messages),
        state=state_of(judge.facts),
        warnings=warnings.lines(),
    )
    return with_ids(masked(report, masker))
