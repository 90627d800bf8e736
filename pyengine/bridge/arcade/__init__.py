"""The class arcade, as its teacher puts it together. A published one needs none of this."""
