"""What runs on the desktop to make the files that a page loads."""
