"""The marks on an essay: drawing them, and the teacher's decisions on them."""
