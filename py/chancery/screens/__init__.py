"""State to HTML, and what each action means."""
