"""Forgetting a member, or a server."""
