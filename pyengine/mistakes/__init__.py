"""Explains what went wrong in a pupil's program or an author's game, in a sentence that teaches.

syntax.py and runtime.py find the kind of Mistake, and web/lang/ has the sentences.
author.py puts the same sentences on the error screen of a game.
"""
