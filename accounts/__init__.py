"""Who is playing: members, guests and their preferences."""
