"""What the site stores about someone: the privacy page and a member's downloads."""
