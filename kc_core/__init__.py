"""Knowledge components of Java code: learning them, hinting with them and tracing their mastery."""
