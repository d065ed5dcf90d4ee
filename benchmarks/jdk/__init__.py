"""The real JDK as a judge of the interpreter, and programs to give them both."""
