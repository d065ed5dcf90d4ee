"""One pass that resolves names, gives every expression its type and finds the compile errors, going on past them."""
