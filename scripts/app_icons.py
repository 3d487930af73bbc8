"""Remake the PNG, Windows and macOS icons from icons/aes-desk.svg."""

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from aes_desk.support.folders import ICONS

SIZE = 1024


def main() -> None:
    canvas = QImage(SIZE, SIZE, QImage.Format.Format_RGBA8888)
    canvas.fill(Qt.GlobalColor.transparent)
    with QPainter(canvas) as painter:
        QSvgRenderer(str(ICONS / "aes-desk.svg")).render(painter)
    image = Image.frombytes("RGBA", (SIZE, SIZE), bytes(canvas.constBits()))
    image.resize((256, 256), Image.Resampling.LANCZOS).save(ICONS / "aes-desk.png", optimize=True)
    image.save(ICONS / "aes-desk.ico")
    image.save(ICONS / "aes-desk.icns")


if __name__ == "__main__":
    main()
