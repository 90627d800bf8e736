"""The level editor: the level being edited, what can be done to it, and how it is shown.

Read it in this order: piece, draft, state, tools, editor, view.
`files` opens and saves a draft, `journal` stores it in the browser, and `lesson_ids` names the
lessons that are made of it.
"""
