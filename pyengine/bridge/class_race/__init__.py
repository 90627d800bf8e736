"""A class's runs, dropped on a game: the ranked table, and the race of all their ghosts."""
