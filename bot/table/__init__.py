"""Running fights: from a move to a commit, and from a commit to Discord."""
