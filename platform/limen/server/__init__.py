"""Running an installation: its data folder, its database and its processes."""
