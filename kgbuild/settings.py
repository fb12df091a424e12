"""What a build can be told."""

from dataclasses import dataclass

from kgbuild.errors import KgbuildError
from kgbuild.files import StrPath


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of `kgbuild build` and the keywords of `kgbuild.build`; docs/commands.md explains each."""

    base: str | None = None
    title: str | None = None
    description: str | None = None
    license: str | None = None
    version: str | None = None

    min_confidence: float = 0.8
    max_classes: int | None = None
    method: str = "combined"
    terms: StrPath | None = None
    classes: StrPath | None = None
    relations: StrPath | None = None
    extend: StrPath | None = None
    previous: StrPath | None = None
    reviews: StrPath | None = None

    model: str = "en_core_web_sm"
    workspace: StrPath | None = None
    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if not 0 < self.min_confidence <= 1:
            raise KgbuildError(
                f"min-confidence is {self.min_confidence}. Give a probability above 0, up to 1."
            )
        for name in ("jobs", "max_classes"):
            if (value := getattr(self, name)) is not None and value < 1:
                raise KgbuildError(f"{name.replace('_', '-')} is {value}. Give 1 or more.")
