"""What every output for people says of a language model's part."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sayso.model.plural import count
from sayso.model.report import Finding, ModelRequest, ModelRuling, SessionReport

_TASKS = {"extract": "looked for claims", "judge": "was asked about unclear claims"}


def reading(finding: Finding) -> str:
    words = f"{finding.read_by} read this claim, and a rule judged it"
    return f"{words}. It may be misread, so it fails no check" if finding.standing else words


def ruling(ruling: ModelRuling) -> str:
    says = f"{ruling.model} says {ruling.says} (probability {ruling.probability:.3g})"
    return f"{says}, which decides nothing" + f": {ruling.reason}" * bool(ruling.reason)


def requests(session: SessionReport) -> Iterator[str]:
    """For each step: what the model was given, and what that cost."""
    for (step, model), group in groupby(session.model_requests, lambda r: (r.step, r.model)):
        made = list(group)
        cached = sum(request.cached for request in made)
        asked = count(len(made), "request") + f", {cached} from the cache" * bool(cached)
        read, written = sum(r.input_tokens for r in made), sum(r.output_tokens for r in made)
        tokens = f"{read} tokens in and {written} out"
        yield f"{model} {_TASKS[step]}, given {_given(made)} ({asked}, {tokens})"


def _given(made: Sequence[ModelRequest]) -> str:
    if made[0].record == "none":
        return "no part of the record"
    cut = [request for request in made if request.record == "parts"]
    if not cut:
        return "the whole record"
    calls = count(max(len(request.parts) for request in cut), "call")
    parts = f"only the parts of the record that bear on them, {'up to ' * (len(cut) > 1)}{calls}"
    return parts if len(cut) == len(made) else f"the whole record where it fit, and else {parts}"
