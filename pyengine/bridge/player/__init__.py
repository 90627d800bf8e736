"""The player, index.html: the menus, the saved results and the grades around a game."""
