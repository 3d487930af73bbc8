"""The measurement protocols, run on the scorers that the app uses."""
