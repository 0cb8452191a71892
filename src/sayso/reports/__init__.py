"""One module for each output. Import the one you need: they load rich and Jinja2."""
