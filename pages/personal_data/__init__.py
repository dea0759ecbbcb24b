"""All that is stored about someone, across the apps: shown, handed over, and forgotten."""
