"""The `sayso` program, and `python -m sayso`."""


def main() -> None:
    from sayso.cli import cli

    cli(prog_name="sayso")


if __name__ == "__main__":
    main()
