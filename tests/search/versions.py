"""Two versions of a notice. The new one joins two sentences, changes a number, and drops and adds one."""

OLD = """Swimming pool rules

The pool opens at seven. It closes at dusk. A season ticket costs 40 pounds.
Children must wear armbands in the deep end.

Lockers are emptied every evening. Lost property is kept at the reception desk."""
NEW = """Swimming pool rules

The pool opens at seven, and it closes at dusk. A season ticket costs 60 pounds.
Children must wear armbands in the deep end.

Lost property is kept at the reception desk. Towels can be hired from the cafe upstairs."""
