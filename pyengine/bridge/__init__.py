"""Runs a game in a web page: input in, changes out, once a frame."""
