"""Building, serving and the `chancery` command. Runs on CPython only."""
