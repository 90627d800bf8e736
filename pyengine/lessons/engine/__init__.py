"""The course "Build the engine": a pupil writes one engine function, and a scene runs on it."""
