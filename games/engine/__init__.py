"""The rules of Basra and Daq Arba', as immutable states. Nothing here knows Django, a clock or a database."""
