"""What is particular to each client: its hook payloads and replies, and its registration."""
