"""What users configure: robot profiles and node parameters."""
