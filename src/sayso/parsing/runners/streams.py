"""Output whose lines a task runner prefixed and interleaved, sorted back into its streams."""

from bisect import bisect_right

from sayso.parsing.runners.summary import pattern

_PREFIX = (
    r"^(?:(?P<ci>[^\t\n]{1,100})\t[^\t\n]{1,200}\t\ufeff?\d{4}-\d\d-\d\dT[\d:.]{8,20}Z ?"
    r"|(?P<turbo>[@\w][\w@/.-]{0,60}:[a-z][\w:-]{0,40}): "
    r"|(?P<workspace>[@\w.][\w@/.-]{0,80} (?:(?:pre|post)?(?:test|lint|build|check|type|format)"
    r"[\w:-]{0,30}))(?:: |(?=\$ ))"
    r"|\[(?P<act>[^\]\n/]{1,100}/[^\]\n]{1,100})\] {1,30}\| ?"
    r"|\[(?P<task>[a-z0-9][\w:./@-]{0,40})\] "
    r"|(?P<service>[a-z][\w.-]{0,60}[-_]\d{1,2}) {1,30}\| "
    r"|#(?P<layer>\d{1,3}) \d{1,5}\.\d{1,3} )"
)


class Stream:
    """The lines under one prefix, without it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.text = ""
        self._starts = [0]
        self._shifts = [0]

    def origin(self, offset: int) -> int:
        """Where `offset` lies in the whole output."""
        return offset + self._shifts[bisect_right(self._starts, offset) - 1]

    def fill(self, lines: list[tuple[int, str]]) -> "Stream":
        start = 0
        for origin, line in lines:
            self._starts.append(start)
            self._shifts.append(origin - start)
            start += len(line) + 1
        self.text = "\n".join(line for _, line in lines)
        return self


def streams(output: str) -> list[Stream]:
    """The output's streams. Lines without a prefix make the one named ""."""
    prefix = pattern(_PREFIX)
    if "\r" not in output and not prefix.search(output):
        return [Stream("").fill([(0, output)])]
    lines: dict[str, list[tuple[int, str]]] = {}
    start = 0
    for whole in output.split("\n"):
        # A terminal shows only what follows the last carriage return.
        line = whole.rstrip("\r")
        skip = line.rfind("\r") + 1
        name = ""
        if match := prefix.match(line[skip:]):
            name, skip = match[match.lastgroup or 0], skip + match.end()
        lines.setdefault(name, []).append((start + skip, line[skip:]))
        start += len(whole) + 1
    return [Stream(name).fill(found) for name, found in lines.items()]
