"""The errors that interfaces show as a message, never as a traceback."""


class KcError(Exception):
    """Something the user can put right; the message names the cause."""


class LimitError(KcError):
    """Input is past a stated limit of size or nesting."""


class ExportError(KcError):
    """A class export cannot be read, or is ambiguous."""


class ModelError(KcError):
    """A model folder is missing, damaged, too new or cannot be written."""
