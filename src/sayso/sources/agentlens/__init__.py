"""Evidence that an AgentLens server keeps."""

from sayso.sources.agentlens.judging import judge
from sayso.sources.agentlens.server import fetch

__all__ = ["fetch", "judge"]
