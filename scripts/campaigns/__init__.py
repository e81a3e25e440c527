"""Checks the plugin on the programs of Csmith and llvm-stress, and reduces each failure."""
