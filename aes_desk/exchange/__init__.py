"""Files in and out: essays and grades become an `EssayBatch`, and a `ScoreSheet` becomes a file."""
