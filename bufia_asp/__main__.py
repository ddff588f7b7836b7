"""`python -m bufia_asp` is the `bufia` command."""

from bufia_asp.cli.main import run

if __name__ == "__main__":
    run()
