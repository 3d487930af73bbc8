"""Passages in which a child may be disclosing self-harm, abuse or a threat."""
