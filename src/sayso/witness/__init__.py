"""Running commands and writing files with signed receipts, behind the trust gate."""

from sayso.witness.runtime import Runtime

__all__ = ["Runtime"]
