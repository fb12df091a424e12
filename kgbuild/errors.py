"""The one error that kgbuild raises on purpose."""


class KgbuildError(Exception):
    """Bad input or a missing resource. The message names the cause and the way out."""
