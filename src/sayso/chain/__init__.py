"""Signing and verifying, as pure functions: no file, clock or network.

`keys` signs bytes, `envelope` frames them, `links` makes and reads entries and checkpoints, and
`walk` checks a whole chain.
"""
