"""Running the audits of the core and of every feature: on all the cores, and on everything or only on what is new."""
