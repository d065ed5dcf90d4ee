"""The real JDK as a judge of the evaluator, and programs to give them both."""
