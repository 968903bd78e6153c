"""Entry point of `python -m drawline` and of the `drawline` command."""

from .cli.commands import main

if __name__ == "__main__":
    main()
