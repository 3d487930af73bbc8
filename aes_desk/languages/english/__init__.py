"""Every English list, rule and table."""
