// A row as the buffer's type has it.

alias StoredRow = Row;

fn unpack_row(stored: StoredRow) -> Row { return stored; }

fn pack_row(row: Row) -> StoredRow { return row; }
