"""Flat-shaded solids. We project and sort these ourselves: the browser is too slow at it."""
