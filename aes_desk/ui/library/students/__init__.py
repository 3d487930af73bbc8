"""The library’s students: the roster, a student’s page, and what can be done to either."""
