"""Every feature, timed through each interface beside its peer or baseline."""
