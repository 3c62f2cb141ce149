"""Files that are either there whole or not changed at all, and the hashes that identify inputs."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile

from verifier.vocabulary import InputError

BUNDLED = Path(__file__).parents[1] / "corpus"


def bundled_corpus() -> list[Path]:
    """The files of puzzles and positions that are installed with the package."""
    return [BUNDLED / "puzzles.jsonl", BUNDLED / "positions.jsonl"]


def writable_folder(folder: Path) -> None:
    """Make the folder, and find out now rather than after a long run if it cannot be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot write in {folder}: {cause}") from None


def replace_file(path: Path, text: str) -> None:
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            file.write(text)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def hashes(paths: Iterable[str | Path]) -> dict[str, str | None]:
    """The SHA-256 of each file, folders expanded, or None for what cannot be read twice, such as a pipe."""
    found: dict[str, str | None] = {}
    for given in map(Path, paths):
        for path in sorted(filter(os.path.isfile, given.rglob("*"))) if os.path.isdir(given) else [given]:
            name = f"corpus/{path.relative_to(BUNDLED)}" if path.is_relative_to(BUNDLED) else str(path)
            found[name] = None
            if name != "-" and os.path.isfile(path) and os.access(path, os.R_OK):
                with path.open("rb") as file:
                    found[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return found
