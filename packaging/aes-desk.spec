"""The PyInstaller recipe. `python3 dev.py bundle` runs it."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

HERE = Path(CONF["specpath"])
sys.path.insert(0, str(HERE))

import contents
from notices import notices

from aes_desk import __version__
from aes_desk.support.folders import DOCS, ICONS, RESOURCES
from aes_desk.storage.state import SUFFIX

NAME, TITLE, IDENTIFIER = "aes-desk", "AES Desk", "org.aesdesk.aes-desk"

analysis = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(HERE.parent)],
    datas=[
        *((str(folder), f"aes_desk/_bundled/{folder.name}") for folder in (RESOURCES, ICONS, DOCS)),
        *(file for name, files in contents.DATA_FILES.items() for file in collect_data_files(name, includes=files)),
        *contents.version_files(NAME),
        *contents.model_files(),
    ],
    # The tables of methods and of commands name their modules in strings.
    hiddenimports=collect_submodules("aes_desk.scoring") + collect_submodules("aes_desk.cli"),
    excludes=contents.UNUSED_MODULES + contents.foreign_modules(NAME),
    hooksconfig={"matplotlib": {"backends": ["Agg", "svg"]}},
    # The LGPL asks that the user can replace gensim, and docx finds its templates by way of its own folders.
    module_collection_mode={"gensim": "py", "docx": "py"},
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(contents.SYSTEM_LIBRARIES)
files = [entry for entry in analysis.binaries + analysis.datas if contents.is_used(entry[0])]
scripts = [script for script in analysis.scripts if script[0] not in contents.SLOW_HOOKS]

from_system = [name for name, source, _ in files if source.startswith(("/lib", "/usr/lib")) and "python" not in source]
notice_file = Path(CONF["workpath"], "THIRD-PARTY-NOTICES.txt")
notice_file.write_text(notices(contents.dependencies(NAME).values(), from_system), encoding="utf-8")
files += [(notice_file.name, str(notice_file), "DATA"), ("LICENSE.txt", str(HERE.parent / "LICENSE"), "DATA")]

modules = PYZ(analysis.pure)
# Only on Windows does a program without a console lose its output, so the command line needs a second one.
consoles = {TITLE: False, NAME: True} if sys.platform == "win32" else {NAME: sys.platform != "darwin"}
icon = str(ICONS / f"{NAME}.ico") if sys.platform == "win32" else None
programs = [
    EXE(modules, scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, files, name=NAME)

if sys.platform == "darwin":
    project_type = f"{IDENTIFIER}.project"
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=str(ICONS / f"{NAME}.icns"),
        bundle_identifier=IDENTIFIER,
        version=__version__,
        info_plist={
            "NSPrincipalClass": "NSApplication",
            "LSApplicationCategoryType": "public.app-category.education",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": f"{TITLE} project",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": f"{NAME}.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [project_type],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": project_type,
                    "UTTypeDescription": f"{TITLE} project",
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {"public.filename-extension": [SUFFIX.removeprefix(".")]},
                }
            ],
        },
    )
