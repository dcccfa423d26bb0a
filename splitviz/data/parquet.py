"""Parquet files, through the optional pyarrow."""

import io
from dataclasses import replace

from splitviz.base.errors import InputError
from splitviz.data.frames import table_from_objects
from splitviz.data.table import Table, check_row_count, check_size


def read_parquet(content: bytes) -> Table:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise InputError("Parquet needs splitviz's parquet extra: pip install pyarrow.") from None
    try:
        file = pyarrow.parquet.ParquetFile(io.BytesIO(content))
        check_row_count(file.metadata.num_rows)
        groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
        unpacked = sum(group.total_byte_size for group in groups)
        check_size(unpacked, "Unpacked, the Parquet file")
        frame = file.read().to_pandas(integer_object_nulls=True)
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"The Parquet file cannot be read ({error}). Write it again.") from None
    table = table_from_objects(frame)
    return replace(table, rows=table.rows + 1, row_word="Row", is_file=True)
