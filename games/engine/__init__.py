"""The rules of Basra and Daq Arba', as immutable states. Nothing here uses Django, a clock or a database."""
