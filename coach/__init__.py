"""What perfect play can teach."""
