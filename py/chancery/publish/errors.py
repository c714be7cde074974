"""The one error that the command line shows without a traceback."""


class PublishError(Exception):
    """A problem that whoever ran the command can fix."""
