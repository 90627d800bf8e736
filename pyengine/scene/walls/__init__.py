"""Walls and floors, as divs that the browser places in 3D."""
