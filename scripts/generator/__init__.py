"""Writes random C functions that are free of undefined behaviour, and checks the plugin on them."""
