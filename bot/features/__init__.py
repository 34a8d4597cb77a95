"""What one member does. No feature imports another."""
