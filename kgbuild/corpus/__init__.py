"""Files to documents, and documents to shards of paragraphs."""

from kgbuild.corpus.documents import Document
from kgbuild.corpus.reading import read_documents
from kgbuild.corpus.shards import Shard, make_shards

__all__ = ["Document", "Shard", "make_shards", "read_documents"]
