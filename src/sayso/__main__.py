"""The `sayso` program, and `python -m sayso`."""

import gc
import sys


def main() -> None:
    gc.set_threshold(100_000)  # little of what a run makes is in a cycle
    # It runs after every turn, so it does not wait for click. And click's exit code for a bad
    # value is 2, which a client takes for a block.
    option, _, value = "=".join(sys.argv[2:]).partition("=")
    if sys.argv[1:2] == ["hook"] and option in ("", "--min-confidence"):
        from sayso.hooks import serve

        serve(value if option else None)
    from sayso.cli import cli

    cli(prog_name="sayso")


if __name__ == "__main__":
    main()
