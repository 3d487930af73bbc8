"""What goes into the bundle, and what stays out."""

from fnmatch import fnmatchcase
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from aes_desk.models.catalogue import MODELS
from aes_desk.support.folders import models_folder

# Read by path at run time, so no import leads to them.
DATA_FILES = {
    "aes_desk": ["languages/*/*.txt"],
    "docx": ["templates/*"],
    "lemminflect": ["resources/*"],
    "py3langid": ["data/*"],
    "symspellpy": ["frequency_*.txt"],
    "textblob": ["en/en-lexicon.txt"],
    "wordfreq": ["data/*_en.msgpack.gz", "data/small_*.msgpack.gz"],
}
# readline is under the GPL, and the others are large.
UNUSED_MODULES = ["readline", "tkinter", "PySide6.QtNetwork", "PySide6.QtTest", "PIL._avif", "PIL._webp"]
# PyInstaller would run these at every start: one imports nltk and scipy, and one empties matplotlib's font cache.
SLOW_HOOKS = ["pyi_rth_nltk", "pyi_rth_mplconfig"]
# Linux libraries that a desktop may lack, or have in another version. The rest must match the user's drivers and fonts.
SYSTEM_LIBRARIES = [
    *(f"libxcb-{name}.so*" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")),
    *(f"lib{name}.so*" for name in ("bz2", "crypto", "ffi", "lzma", "sqlite3", "ssl")),
]

_UNUSED_FILES = [
    "nltk_data/*",
    "gensim/test/*",
    "sklearn/datasets/*",
    "matplotlib/mpl-data/sample_data/*",
    "matplotlib/mpl-data/images/*",
    "PySide6/*translations/*",
    "PySide6/opengl32sw.dll",
    *(f"PySide6/*plugins/{kind}/*" for kind in ("egldeviceintegrations", "generic", "networkinformation", "tls")),
    *(f"PySide6/*plugins/platforms/*q{name}*" for name in ("eglfs", "linuxfb", "minimal", "vkkhrdisplay", "vnc")),
    *(f"PySide6/*plugins/imageformats/*q{name}.*" for name in ("gif", "jpeg", "pdf", "tga", "tiff", "wbmp", "webp")),
    "PySide6/*plugins/*virtualkeyboard*",
    "*libQt6EglF*",
    "*Qt6Network.*",
]


def is_used(destination: str) -> bool:
    return not any(fnmatchcase(destination.replace("\\", "/"), pattern) for pattern in _UNUSED_FILES)


def model_files() -> list[tuple[str, str]]:
    """Each of the encoder's files and its folder in the bundle."""
    folder = models_folder()
    if not all(model.is_whole_in(folder) for model in MODELS):
        raise LookupError(f"The encoder in {folder} is missing or damaged. Run “aes-desk models install” first.")
    return [
        (str(folder / model.name / file.name), f"aes_desk/_bundled/models/{model.name}")
        for model in MODELS
        for file in model.installed
    ]


def dependencies(name: str) -> dict[str, metadata.Distribution]:
    """Everything that the installed distribution `name` needs to run on this system, by canonical name."""
    seen: set[tuple[str, str]] = set()
    waiting = [(name, "")]
    while waiting:
        seen.add(wanted := waiting.pop())
        for requirement in map(Requirement, metadata.requires(wanted[0]) or []):
            if requirement.marker is None or requirement.marker.evaluate({"extra": wanted[1]}):
                waiting += {(canonicalize_name(requirement.name), extra) for extra in ("", *requirement.extras)} - seen
    return {found: metadata.distribution(found) for found, _ in sorted(seen) if found != name}


def foreign_modules(name: str) -> list[str]:
    """Installed modules that `name` does not depend on, and which an optional import could draw in without a notice."""
    wanted = {name, *dependencies(name)}
    providers = metadata.packages_distributions()
    return sorted(module for module, names in providers.items() if wanted.isdisjoint(map(canonicalize_name, names)))


def version_files(name: str) -> list[tuple[str, str]]:
    """Each dependency's METADATA and its folder in the bundle, as several look up their own version on import."""
    return [
        (str(file.locate()), str(file.parent))
        for distribution in dependencies(name).values()
        for file in distribution.files or []
        if file.name == "METADATA" and file.parent.suffix == ".dist-info"
    ]
