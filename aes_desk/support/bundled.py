"""Where the top-level `resources` and `icons` folders are at run time."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel maps both folders into the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

RESOURCES = _ROOT / "resources"
ICONS = _ROOT / "icons"
BUNDLED_MODELS = _PACKAGE / "_bundled" / "models"
"""Only a frozen bundle has this."""

SAMPLE_NOTICE = (
    "This is a sample. Its essays are model-written and the grades that came with them are model-labelled, "
    "so its figures say nothing about real classes."
)
