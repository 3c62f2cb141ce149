"""The error that is the user's to fix."""


class InputError(ValueError):
    """A wrong call or unreadable input. The message names the cause, in the user's terms."""
