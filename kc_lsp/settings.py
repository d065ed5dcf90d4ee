"""The editor's `kc` settings. A bad value gives a complaint and the default."""

from dataclasses import dataclass

from kc_core.model.manifest import Depth

SECTION = "kc"
_NAMES = ("depth", "model")
_EXTENSION_NAMES = ("serverPath", "trace")  # VS Code sends the whole section


@dataclass(frozen=True)
class Settings:
    model: str = ""
    depth: Depth | None = None  # None: as deep as the model allows
    complaints: tuple[str, ...] = ()


def section_of(options: object) -> object:
    """Our part of all that an editor sent, which may be under `kc` or bare; None if there is none."""
    if not isinstance(options, dict):
        return None
    return options.get(SECTION, {name: options[name] for name in _NAMES if name in options} or None)


def read_settings(section: object) -> Settings:
    if not section:
        return Settings()
    if not isinstance(section, dict):
        return Settings(complaints=(f"The kc settings should be a table of names and values, not {section!r}.",))
    complaints = [
        f"There is no setting kc.{name}. The settings are kc.depth and kc.model."
        for name in section
        if name not in _NAMES + _EXTENSION_NAMES
    ]
    model, depth = section.get("model") or "", section.get("depth") or None
    if not isinstance(model, str) or "\0" in model:
        complaints.append(f"The setting kc.model should be a folder's path, not {model!r}, so it is ignored.")
        model = ""
    try:
        depth = Depth(str(depth).strip().lower()) if depth else None
    except ValueError:
        complaints.append(f"The setting kc.depth should be place, pattern or fix, not {depth!r}, so it is ignored.")
        depth = None
    return Settings(model.strip().strip('"'), depth, tuple(complaints))
