"""Screens, pure: state to HTML, and what each action means."""
