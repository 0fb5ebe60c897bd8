"""`find` and `topics`: matching texts, their groups, and the rows that de-duplication leaves."""
