"""Files made by outside tools, kept under a hash of all that went into them."""

import hashlib
import os
import re
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
ROOT = Path(os.environ.get("WAVETUNE_CONFORMANCE_CACHE", PROJECT / "target/conformance")).resolve()


class RefusedError(Exception):
    """An outside tool rejected its input. It would do so again, so this is cached too."""


def cached(name: str, inputs: Iterable[str | bytes], make: Callable[[], bytes]) -> Path:
    """The file holding `make()`. `name` is a relative path, to which the hash is added."""
    digest = hashlib.sha256()
    for part in inputs:
        digest.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    plain = ROOT / re.sub(r"[^\w./-]", "_", name)
    path = plain.with_suffix(f".{digest.hexdigest()[:12]}{plain.suffix}")
    refusal = path.with_name(path.name + ".refused")
    if refusal.exists():
        raise RefusedError(refusal.read_text())
    if not path.exists():
        try:
            _write(path, make())
        except RefusedError as error:
            _write(refusal, str(error).encode())
            raise
    return path


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(data)
    Path(file.name).chmod(0o644)
    Path(file.name).replace(path)
