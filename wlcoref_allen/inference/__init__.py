"""From a stored model to a running one."""
