"""The level editor, editor.html."""
