"""A reader for each platform, chosen by the marks that the platform leaves on its downloads."""
