import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(
    not os.environ.get("KGBUILD_TEST_INSTALL"), reason="downloads; set KGBUILD_TEST_INSTALL=1"
)
def test_a_wheel_works_outside_the_checkout_with_an_empty_cache(tmp_path):
    def run(*arguments):
        environment = os.environ | {
            "PYTHONPATH": str(tmp_path / "site"),
            "KGBUILD_CACHE": str(tmp_path / "cache"),
        }
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    run("-m", "pip", "install", "--quiet", "--no-deps", "--target", "site", ROOT)
    assert run("-c", "import kgbuild; print(kgbuild.__file__)").startswith(str(tmp_path))
    run("-m", "kgbuild", "build", ROOT / "samples" / "garden", "-o", "garden.ttl")
    assert "thyme" in run("-m", "kgbuild", "query", "garden.ttl", "kinds-of", "herb")
