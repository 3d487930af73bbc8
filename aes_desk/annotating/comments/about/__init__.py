"""What a remark can be about: a file for each side of writing, with its finders and its wordings."""
