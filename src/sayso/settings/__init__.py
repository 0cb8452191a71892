"""Settings and limits. `files` finds the settings, and `text` reads them."""
