"""Builds AArch64 programs with and without the plugin, runs them and compares their results."""
