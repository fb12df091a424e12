from pathlib import Path

import pytest
from hypothesis import settings

import kgbuild
from kgbuild.cli import main

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora, gold data and checks beside the checkout."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the reference data in ../shared")
    return folder


@pytest.fixture(scope="session")
def parse():
    """Parses paragraphs with the real model."""
    from kgbuild.parsing.parser import load_parser

    return lambda *paragraphs: load_parser().parse(paragraphs)


@pytest.fixture(scope="session")
def garden(tmp_path_factory):
    """The path of a default build of the sample corpus, with its workspace beside it. Do not change it."""
    path = tmp_path_factory.mktemp("garden") / "garden.ttl"
    kgbuild.build(ROOT / "samples" / "garden", output=path, jobs=1)
    return path


@pytest.fixture
def run(capsys):
    """Runs a command in this process, and returns its exit status, output and messages."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return (stopped.value.code or 0, *capsys.readouterr())

    return run
