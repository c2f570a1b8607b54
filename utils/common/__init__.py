"""What the scripts under utils/ share."""
