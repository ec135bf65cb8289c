"""What all figures share. They are built without pyplot, so no window ever opens."""
