"""From files to essays: load, preview, findings."""
