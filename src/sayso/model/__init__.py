"""Frozen data that crosses layers. It imports nothing else of ours."""
