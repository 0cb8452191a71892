"""The `sayso` program, and `python -m sayso`."""

import sys


def main() -> None:
    if sys.argv[1:] == ["hook"]:  # it runs after every turn, so it does not wait for click
        from sayso.hooks import serve

        serve()
    from sayso.cli import cli

    cli(prog_name="sayso")


if __name__ == "__main__":
    main()
