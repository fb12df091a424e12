"""Running the HermiT reasoner that comes with Owlready2."""

import importlib.util
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from pyoxigraph import Quad

from kgbuild.errors import KgbuildError
from kgbuild.rdf.iris import OWL
from kgbuild.rdf.serialize import serialize


def run_hermit(quads: list[Quad]) -> list[str] | None:
    """The unsatisfiable classes, or None if the ontology is inconsistent."""
    java, package = shutil.which("java"), importlib.util.find_spec("owlready2")
    if java is None or package is None or package.origin is None:
        raise KgbuildError(
            "HermiT needs Java, and `pip install owlready2`. Install them, or check without it."
        )
    home = Path(package.origin).parent / "hermit"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "ontology.owl"
        # HermiT would fetch the imports, whose triples are already here.
        local = (quad for quad in quads if quad.predicate.value != OWL.imports)
        path.write_bytes(serialize(local, "RDF/XML", {}).encode())
        command = [
            java,
            "-Dfile.encoding=UTF-8",
            "-cp",
            os.pathsep.join([str(home), str(home / "HermiT.jar")]),
        ]
        command += [
            "org.semanticweb.HermiT.cli.CommandLine",
            "--ignoreUnsupportedDatatypes",
            "-N",
            "-U",
            path.as_uri(),
        ]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if "InconsistentOntologyException" in done.stderr:
        return None
    if done.returncode or "Classes equivalent to" not in done.stdout:
        cause = (done.stderr or done.stdout).strip().partition("\n")[0]
        raise KgbuildError(
            f"HermiT stopped: {cause}. It needs OWL 2 DL; check without it for other ontologies."
        )
    return sorted(set(re.findall(r"^\t(\S+)", done.stdout, re.MULTILINE)) - {OWL.Nothing})
