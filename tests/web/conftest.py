import threading
from contextlib import ExitStack

import pytest

from kgbuild.web.server import open_server


@pytest.fixture
def serve():
    """Starts a server on a free loopback port, and stops it after the test."""
    with ExitStack() as stack:

        def serve(path, **options):
            server = stack.enter_context(open_server(path, port=0, **options))
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            stack.callback(server.shutdown)
            return server

        yield serve
