"""Defaults that the command line and the parameter table need without importing anything heavy."""

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
