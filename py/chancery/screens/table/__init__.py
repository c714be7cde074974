"""A shared table on one device: the connection, its page, and calls for a roll."""
