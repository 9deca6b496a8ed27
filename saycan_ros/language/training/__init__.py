"""The recipe of the adapter: generated examples of goals, names and steps, and LoRA on them."""
