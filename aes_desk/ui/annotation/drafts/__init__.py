"""A revision beside its earlier drafts."""
