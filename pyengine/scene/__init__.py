"""What the player sees. renderer.py draws a level, and meshes/painter.py draws solid shapes."""
