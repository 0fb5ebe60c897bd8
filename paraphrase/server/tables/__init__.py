"""An uploaded table: looking into it, and giving it back with fewer rows or more columns."""
