"""What students hand in: packing it, opening a download, and saying whose each piece is."""
