"""The player's body in an author's game, and the camera that follows it. Start at walker.py."""
