"""`python -m pegsol`."""

from pegsol.cli.main import run

if __name__ == "__main__":
    run()
