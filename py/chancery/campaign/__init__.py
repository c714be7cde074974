"""A campaign, pure: its events, the state they add up to, and the formats they are saved in."""
