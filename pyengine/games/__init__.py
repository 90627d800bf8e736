"""The games, and the small protocol that they share."""
