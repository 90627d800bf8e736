"""What the player sees: camera, light, haze, visibility, and the CSS that draws them."""
