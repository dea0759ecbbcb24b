import pytest

from tests.yatzy.winning.positions import house_tables
from yatzy.solver.shelf import folders_in_use, use_folders, use_tables_in
from yatzy.solver.storage import table_path, write_table


@pytest.fixture
def with_house_tables(tmp_path):
    before = folders_in_use()
    for table in house_tables():
        write_table(table, table_path(tmp_path, table.rules))
    use_tables_in(tmp_path)
    yield
    use_folders(before)
