"""Games of your own: a Scene to fill, and what runs the file that fills it."""
