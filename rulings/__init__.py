"""What staff decide: voided games and barred members, and so whether a result counts."""
