"""Checks what a coding agent says it did against the record of what it did."""
