"""Delimited text and workbooks, as cells under a header."""
