"""How things move, and what stops them."""
