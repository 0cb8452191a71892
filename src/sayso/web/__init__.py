"""The web door: the pages, the API and MCP over HTTP. It needs the `web` extra.

Nothing is imported here, so that a worker process loads only what judging needs.
"""
