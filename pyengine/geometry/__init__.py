"""Vectors, rotations, rectangles and the grid that finds them."""
