"""Vectors, rotations, polygons, a rectangle's own space, and the spatial grid."""
