"""An assignment's own JUnit 4 or 5 tests as examples. They run in the interpreter, so no JDK is needed."""
