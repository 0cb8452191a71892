"""Optional calls to language models. Nothing here runs unless the user asks for it."""
