"""Registering sayso with the clients, taking it out again, and checking that it works."""
