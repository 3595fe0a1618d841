"""The one exception that is the user's to mend."""


class DojoError(Exception):
    """A wrong call or a bad input. Its text is a whole sentence, shown with no traceback."""
