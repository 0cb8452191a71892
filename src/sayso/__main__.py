"""The `sayso` program, and `python -m sayso`."""

import gc
import sys


def main() -> None:
    gc.set_threshold(100_000)  # little of what a run makes is in a cycle
    if sys.argv[1:] == ["hook"]:  # it runs after every turn, so it does not wait for click
        from sayso.hooks import serve

        serve()
    from sayso.cli import cli

    cli(prog_name="sayso")


if __name__ == "__main__":
    main()
