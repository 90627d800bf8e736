"""Turns what went wrong in a pupil's program into a sentence that teaches."""
