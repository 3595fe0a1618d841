"""Workers in a browser, which confines a submission on every system."""
