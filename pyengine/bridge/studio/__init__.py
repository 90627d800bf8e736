"""The studio, where a game is written: its projects, their files, and the examples."""
