"""Pathfinding through a level, for `pyengine check`, the autopilot and the hint.

Read it in this order: time_slicing, nav_graph, moves, search, tour, autopilot, check.
"""
