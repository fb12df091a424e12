"""Downloading the models once, before any worker needs them."""

import threading

from kgbuild.assets import encoder_file, parser_folder
from kgbuild.progress import Progress

_ENCODER_FILES = ("model.safetensors", "tokenizer.json")
_NOTICEABLE = 0.3  # Seconds. Finding a model that is there takes far less.


def fetch_models(progress: Progress, *, parser: bool = True) -> None:
    """Put the parser and the encoder in the model cache, unless they are there."""
    notice = threading.Timer(_NOTICEABLE, progress.stage, ["Downloading models, once (about 105 MB)"])
    notice.start()
    try:
        if parser:
            parser_folder()
        for name in _ENCODER_FILES:
            encoder_file(name)
    finally:
        notice.cancel()
