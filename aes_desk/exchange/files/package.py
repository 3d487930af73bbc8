"""An Office or OpenDocument file: a zip of named parts."""

import io
import zipfile
from typing import Any


class Package:
    """Parts are found in any letter case, and whichever way their paths' slashes lean, as Office finds them."""

    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._entries = {_key(entry.filename): entry for entry in self._zip.infolist()}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._entries

    @property
    def sizes(self) -> dict[str, int]:
        """Of each part when unpacked, by its name in lower case."""
        return {name: entry.file_size for name, entry in self._entries.items()}

    def read(self, name: str, most: int | None = None) -> bytes:
        entry = self._entries[_key(name)]
        with self._zip.open(entry) as part:
            # Given a size, zipfile inflates no further, whatever the data holds.
            return part.read(most or entry.file_size + 1)

    def xml(self, name: str) -> Any:
        """The part's tree without namespaces, which differ between editions of a standard."""
        from lxml import etree

        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.fromstring(self.read(name), parser)
        for element in root.iter(etree.Element):
            element.tag = element.tag.rpartition("}")[2]
            for key in [key for key in element.attrib if "}" in key]:
                element.set(key.rpartition("}")[2], element.attrib.pop(key))
        return root

    def standard(self) -> bytes:
        """The same zip with forward slashes and no extra fields, for a library that is stricter than Office."""
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as copy:
            for name, entry in self._entries.items():
                copy.writestr(entry.filename.replace("\\", "/").lstrip("/"), self.read(name))
        return output.getvalue()


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()
