"""What the site has beside its core. Each folder is one feature, which its `feature.py` declares."""
