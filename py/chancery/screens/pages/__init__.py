"""The pages beside the roller. Each is imported at its first visit."""
