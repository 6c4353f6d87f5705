"""The daily deal: three boards a day, with the same cards for everyone."""
