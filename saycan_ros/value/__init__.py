"""Can: how likely each step is to work here and now."""
