"""Is-a candidates from patterns, compounds and class labels, and the model that scores them."""
