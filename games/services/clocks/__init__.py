"""Acts on deadlines, and gives back the time lost to outages."""
