"""Events: a few rounds of shared dice, for whoever has the link, with their standings."""
