"""The default scorer's kinds of evidence. `joint/design.py` lists them."""
