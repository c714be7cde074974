"""The games' rules, pure: dice are passed in, and nothing is stored or drawn."""
