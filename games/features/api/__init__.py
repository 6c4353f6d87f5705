"""The JSON API. It only reads, and shows what a visitor could see."""
