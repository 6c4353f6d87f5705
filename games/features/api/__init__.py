"""The JSON API. It only reads, and shows what a visitor could see.

The views are plain Django, since importing django-ninja would cost every process memory and time at its start.
"""
