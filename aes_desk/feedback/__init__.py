"""Strengths and next steps, drafted from an essay's marks, and what a revision did with them."""
