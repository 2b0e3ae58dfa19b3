"""Questions and views that more than one page needs."""
