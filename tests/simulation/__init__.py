"""One seeded program that plays a cast of people through the whole site. docs/promises.md describes it."""
