"""The annotation pane, in which an essay is read, marked and graded."""
