"""From what has been committed to messages in a channel."""
