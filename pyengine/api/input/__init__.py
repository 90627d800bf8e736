"""An author's own buttons, on every device. Start at actions.py."""
