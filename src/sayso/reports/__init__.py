"""One module for each output. Import the one you need: the terminal's loads rich."""
