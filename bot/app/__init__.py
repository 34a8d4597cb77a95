"""Starting and stopping the bot: its settings, its client, its commands' registration and its monitoring."""
