"""The level editor: the level being edited, what can be done to it, and how it is shown.

Read it in this order: piece, draft, parts, shaping, desk, gestures, editor, plan, view.
The journal stores a draft, and lesson_ids names the lessons that are made of one.
"""
