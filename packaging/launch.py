"""The bundle's entry point."""

import os
import sys

from aes_desk.__main__ import main

if sys.platform == "linux":
    # The loader has read this already. Left set, it would make the user's file manager load the bundle's Qt.
    del os.environ["LD_LIBRARY_PATH"]
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH_ORIG"]
    # The app's second processes need it, and this has each set it anew.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

sys.exit(main())
