"""The report as HTML that needs no script and no network.

`render` gives a whole file. To embed a report in another page, take `fragment` and serve
`stylesheet`: no element has a `style` attribute, so a strict content security policy holds.
"""

from sayso.reports.html.page import fragment, render, stylesheet

__all__ = ["fragment", "render", "stylesheet"]
