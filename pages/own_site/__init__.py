"""The operator's name, logo and words: their form, and the pages that show them."""
