"""The Essays step: bringing in the class and the earlier prompt."""
