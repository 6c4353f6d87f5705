"""The only code that writes matches. Each change is one transaction under its match's lock."""
