"""What an author imports to make a game: a Scene to fill, and what runs the file that fills it."""

FIELD_OF_VIEW = 67  # degrees, as in the maze
