"""Chancery: a skill-challenge roller for Last Odyssey and WARPS."""
