"""Text to states and steps, and back."""
