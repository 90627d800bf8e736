"""Turns an author's scene into a Frame. Start at draw.py."""
