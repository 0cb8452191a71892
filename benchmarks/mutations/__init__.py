"""Change the record, leave the message alone, and count the claims that stop being backed.

A mutation is a function of a backed finding and the unchanged session. It returns the changed
events, or None where it is not about such a claim or cannot reach all of the claim's evidence. It
never sees the verdict afterwards, so no survivor can be explained away.
"""
