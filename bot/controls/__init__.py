"""Buttons, menus and forms. All that a press needs is in its id, so each works after a restart."""
