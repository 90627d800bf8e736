"""Flat-shaded solids. We project and sort them ourselves: the browser is too slow at it."""
