"""Short, word-for-word excerpts of a log's text."""

LONGEST = 200


def excerpt(text: str) -> str:
    """The first line that is not blank, with `…` where anything was cut."""
    first, _, rest = text.strip().partition("\n")
    first = first.rstrip()
    return first[:LONGEST] + "…" if rest or len(first) > LONGEST else first


def clip(text: str, limit: int) -> str:
    """The head and the tail of `text`, in whole lines where it has them.

    Half a line could read as another count.
    """
    if len(text) <= limit:
        return text
    head, tail = text[: limit // 2], text[-(limit // 2) :]
    head, tail = head.rpartition("\n")[0] or head, tail.partition("\n")[2] or tail
    return f"{head}\n…\n{tail}"


def line_at(text: str, offset: int) -> str:
    """The line that holds `offset`, cut around it if it is long."""
    start = text.rfind("\n", 0, offset) + 1
    end = text.find("\n", offset)
    end = len(text) if end < 0 else end
    left = max(start, min(offset - LONGEST // 3, end - LONGEST))
    right = min(end, left + LONGEST)
    return "…" * (left > start) + text[left:right].strip() + "…" * (right < end)
