"""Makes the site from a checkout, with Node. The installed command only copies the result."""
