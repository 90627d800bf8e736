"""What a scene holds, and how those things touch, chase and are hit. Start at thing.py."""
