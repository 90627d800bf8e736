"""The lessons, lesson.html."""
