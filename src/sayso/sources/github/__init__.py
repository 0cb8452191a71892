"""GitHub's REST API: a pull request, its CI, and one comment on it."""

from sayso.sources.github.api import Api, GitHubError
from sayso.sources.github.naming import Reference, parse_reference

__all__ = ["Api", "GitHubError", "Reference", "parse_reference"]
