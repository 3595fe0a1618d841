"""Chapter 4: homing orbs."""
