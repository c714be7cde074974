// The one-line script for wikis.
