import pytest

from kgbuild.corpus import make_shards, read_documents
from kgbuild.progress import Progress


@pytest.fixture
def progress():
    return Progress()


@pytest.fixture
def paragraphs(progress):
    """The paragraphs that the parser would be given for these inputs."""

    def paragraphs(*inputs):
        return [p for shard in make_shards(read_documents(inputs, progress)) for p in shard.paragraphs]

    return paragraphs


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes under the test's folder, and gives the path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(paragraphs, write):
    """The texts of the paragraphs of a file with this name and content."""
    return lambda name, content: [paragraph.text for paragraph in paragraphs(write(name, content))]
