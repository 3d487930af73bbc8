"""What a revision changed, and what became of the next steps that its earlier draft was given."""
