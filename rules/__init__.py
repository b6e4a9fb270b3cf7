"""The rules of combat, as a library."""
