"""What a student decided about one file, kept between sittings and outside their project."""

import hashlib
import logging
from pathlib import Path

import msgspec
from platformdirs import user_state_path

logger = logging.getLogger(__name__)


class Decisions(msgspec.Struct):
    dismissed: set[str] = set()  # hint keys
    problems: dict[str, str | None] = {}  # a method's name, and the problem that it solves or None


def load_decisions(file: Path) -> Decisions:
    try:
        return msgspec.json.decode(_store(file).read_bytes(), type=Decisions)
    except FileNotFoundError:
        pass
    except (OSError, ValueError, msgspec.DecodeError) as error:
        logger.warning("Forgot the dismissed hints and chosen problems of %s: %s", file, error)
    return Decisions()


def save_decisions(file: Path, decisions: Decisions) -> None:
    store = _store(file)
    try:
        store.parent.mkdir(parents=True, exist_ok=True)
        store.write_bytes(msgspec.json.encode(decisions))
    except OSError as error:
        logger.warning("This choice will last only until %s is closed: %s", file, error)


def _store(file: Path) -> Path:
    name = hashlib.sha256(file.as_posix().encode("utf-8", "surrogatepass")).hexdigest()
    return user_state_path("kc", appauthor=False) / "decisions" / f"{name}.json"
