"""Reasons why a position cannot reach a goal, or not soon enough."""

from importlib import import_module

from pegsol.model import warn


def has_highs() -> bool:
    """Loads the linear programs' solver. In a browser that may fail, and the searches then do without."""
    try:
        import_module("pegsol.search.bounds.highs")
    except ImportError as error:
        if isinstance(error.__cause__, KeyboardInterrupt):  # its binding turns Ctrl-C into a failed import
            raise error.__cause__ from None
        warn(f"HiGHS did not load ({error}): answers stay right, but may take far longer", RuntimeWarning)
        return False
    return True
