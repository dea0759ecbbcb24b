"""The extra roll: a short clip earns one more throw."""
