"""Running fights: locking, applying and committing moves, and serving deadlines."""
