"""From a project to its machine scores, and the teacher's review of them."""
