"""One seeded program that plays a cast of people through the whole site. docs/reliability.md describes it."""
