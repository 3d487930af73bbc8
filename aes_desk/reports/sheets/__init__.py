"""The sheet that goes back to each student."""
