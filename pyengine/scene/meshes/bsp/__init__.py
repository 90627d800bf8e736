"""Puts meshes in the right order for painting, even where they pass through each other.

Start with scenery.py, and then read tree.py.
"""
