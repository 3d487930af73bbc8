"""The text of one student's file. Each format's library is imported when a file first needs it."""
