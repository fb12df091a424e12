"""How long work tells its caller what it is doing."""


class Progress:
    """Hears of a build's stages and of what it skips. This one ignores stages and keeps the warnings."""

    def __init__(self) -> None:
        self.warnings: list[str] = []

    def stage(self, description: str) -> None:
        """A stage begins, or has more to say of itself."""

    def note(self, message: str) -> None:
        """Something went as it should, and is worth knowing."""

    def warn(self, message: str) -> None:
        self.warnings.append(message)
