"""The Grade step: the essay list, the annotation pane and the live panel."""
