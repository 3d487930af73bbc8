import configparser
import importlib.util
import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import grimp
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from aes_desk.models.catalogue import MODELS
from aes_desk.storage.state import SUFFIX
from aes_desk.support.folders import BUNDLED_MODELS, ICONS, RESOURCES

FOLDER = Path(__file__).parents[2] / "packaging"
DEPENDENCIES = tomllib.loads((FOLDER.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
contents, notices = (SimpleNamespace(**runpy.run_path(FOLDER / f"{name}.py")) for name in ("contents", "notices"))


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)

    def install(name, *requires, files=()):
        about = tmp_path / f"{name}-1.0.dist-info"
        about.mkdir()
        lines = [f"Name: {name}", "Version: 1.0", *(f"Requires-Dist: {each}" for each in requires)]
        (about / "METADATA").write_text("\n".join(lines))
        (about / "RECORD").write_text("\n".join([f"{about.name}/METADATA", f"{name}/__init__.py", *files]))
        for file in (f"{name}/__init__.py", *files):
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file).write_text(f"text of {file}")
        return metadata.PathDistribution(about)

    return install


def test_the_folder_does_not_shadow_the_library_of_its_name():
    assert not Path(importlib.util.find_spec("packaging").origin).is_relative_to(FOLDER)


def test_dependencies_follow_markers_extras_and_cycles(install):
    install("made_app", "Made.First[fast]", "made_tool; extra == 'dev'", "made_old; python_version < '3'")
    install("made_first", "made_second; extra == 'fast'", "made_tool; extra == 'slow'")
    install("made_second", "made_first")
    install("made_tool")
    assert list(contents.dependencies("made-app")) == ["made-first", "made-second"]
    assert [module for module in contents.foreign_modules("made-app") if module.startswith("made_")] == ["made_tool"]
    folders = [folder for _, folder in contents.version_files("made-app")]
    assert folders == ["made_first-1.0.dist-info", "made_second-1.0.dist-info"]


@pytest.mark.parametrize(
    ("destination", "used"),
    [
        ("nltk_data/corpora/wordnet.zip", False),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6\\translations\\qt_de.qm", False),
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6\\plugins\\platforms\\qwindows.dll", True),
        ("PySide6\\plugins\\imageformats\\qsvg.dll", True),
    ],
)
def test_which_files_are_bundled(destination, used):
    assert contents.is_used(destination) is used


def test_a_notice_has_every_licence_file_and_no_code(install):
    texts = ["made-1.0.dist-info/licenses/zlib.txt", "made-1.0.dist-info/LICENCE", "made/fonts/COPYING_FONT"]
    title, text = notices.distribution_notice(install("made", files=[*texts, "made/license.py", "made/words.txt"]))
    assert title == "made 1.0"
    assert [line.removeprefix("text of ") for line in text.splitlines() if line.startswith("text of ")] == texts


def test_a_library_without_a_licence_stops_the_build(install):
    with pytest.raises(LookupError, match=r"made 1\.0 comes without a licence"):
        notices.distribution_notice(install("made"))


def test_the_notices_cover_qt_the_libraries_and_the_data(install):
    install("made_app", *DEPENDENCIES)
    text = notices.notices(contents.dependencies("made-app").values(), [])
    assert "GNU LESSER GENERAL PUBLIC LICENSE Version 3" in " ".join(text.split())
    assert f"\nnumpy {metadata.version('numpy')}\n" in text
    assert "SIL OPEN FONT LICENSE" in text
    for path in (*RESOURCES.rglob("NOTICE.txt"), *RESOURCES.rglob("README.md")):
        assert path.read_text(encoding="utf-8").strip() in text
    assert all(model.repository in text for model in MODELS) and "8-bit" in text


def test_no_bundle_is_made_without_the_encoder():
    with pytest.raises(LookupError, match="models install"):
        contents.model_files()


def test_the_bundle_has_the_encoder_where_the_product_looks(models, tmp_path):
    for source, folder in contents.model_files():
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(source, tmp_path / folder)
    assert all(model.seems_in(tmp_path / BUNDLED_MODELS.relative_to(FOLDER.parent)) for model in MODELS)


def test_every_library_that_the_product_imports_is_a_dependency():
    declared = {canonicalize_name(Requirement(each).name) for each in DEPENDENCIES}
    graph = grimp.build_graph("aes_desk", include_external_packages=True, cache_dir=None)
    imported = {module.partition(".")[0] for module in graph.modules} - sys.stdlib_module_names - {"aes_desk"}
    providers = metadata.packages_distributions()
    assert "numpy" in imported
    assert [name for name in imported if declared.isdisjoint(map(canonicalize_name, providers.get(name, [name])))] == []


@pytest.mark.skipif(sys.platform != "linux", reason="the script is for Linux")
def test_the_linux_script_installs_and_removes(tmp_path):
    bundle, home = shutil.copytree(FOLDER / "linux", tmp_path / "my apps"), tmp_path / "my home"
    shutil.copy(ICONS / "aes-desk.svg", bundle)
    (bundle / "aes-desk").touch()
    environment = {"HOME": str(home), "PATH": os.environ["PATH"]}
    subprocess.run([bundle / "install.sh"], env=environment, check=True)
    data, entry = home / ".local/share", configparser.ConfigParser(interpolation=None)
    entry.read(data / "applications/aes-desk.desktop")
    command, kinds = entry["Desktop Entry"]["Exec"], entry["Desktop Entry"]["MimeType"]
    assert Path(command.removesuffix(" %f").strip('"')).samefile(bundle / "aes-desk")
    [kind] = ElementTree.parse(data / "mime/packages/aes-desk.xml").getroot()
    assert (f"{kind.get('type')};", kind.find("{*}glob").get("pattern")) == (kinds, f"*{SUFFIX}")
    subprocess.run([bundle / "install.sh", "--remove"], env=environment, check=True)
    assert list(home.rglob("*aes*desk*")) == []
