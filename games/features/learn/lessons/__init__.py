"""Short lessons with set cards. To add one, write its `Step`s here and list it in course.py."""
