"""The library’s assignments, and starting a new one."""
