"""Bytes, zips, folders and atomic writes."""
