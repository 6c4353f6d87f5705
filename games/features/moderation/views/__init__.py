"""What players use: the report form, and the form for a new name."""
