format: 1
title:
  en: What is on disk
about:
  en: >-
    The log, the data files and the change files behind the feed.
setup:
  - |
    CREATE TABLE orders USING delta
    TBLPROPERTIES (delta.enableChangeDataFeed = true)
    AS SELECT BIGINT(id), customer, status, CAST(amount AS DECIMAL(10, 2))
    FROM VALUES
      (1, 'Acme Tools', 'new', 120.00),
      (2, 'Casa Verde', 'new', 45.50),
      (3, 'Elm Books', 'new', 18.20)
      AS v(id, customer, status, amount)
steps:

  - say:
      en: >-
        A Delta table is a folder. Its rows are in Parquet files, such as this one.
    show: {file: data-file}
    expect:
      added-files: 1

  - say:
      en: >-
        `_delta_log` has one JSON file for each commit. A data file is part of the table only because an `add`
        in the log names it.
    show: {file: commit}
    expect:
      file-has: '"add"'

  - say:
      en: >-
        Insert an order, and watch the folder.
    sql: |
      INSERT INTO orders VALUES
        (4, 'Juno Labs', 'new', 77.70)
    then:
      en: >-
        There is a new data file and a new commit, but no change file. Every row of the new file is an insert,
        so the feed just reads that file.
    show: {file: data-file}
    expect:
      operation: WRITE
      added-files: 1
      change-files: 0
      inserts: 1

  - say:
      en: >-
        Now update one of the first three orders.
    sql: |
      UPDATE orders SET status = 'paid'
      WHERE id = 1
    then:
      en: >-
        A Parquet file is never edited. Delta wrote all three rows to a new file, and marked the old one as
        removed.
    show: {file: data-file}
    expect:
      operation: UPDATE
      added-files: 1
      removed-files: 1

  - say:
      en: >-
        Those two files do not say which row changed. So the update also wrote a change file in
        `_change_data`, with just that row, before and after.
    show: {file: change-file}
    expect:
      change-files: 1
      updates: 1

  - say:
      en: >-
        The commit names that file in a `cdc` action. When a commit has one, the feed reads it instead of the
        data files.
    show: {file: commit}
    expect:
      file-has: '"cdc"'
      inserts: 0
      deletes: 0

  - say:
      en: >-
        The removed file is still on disk. That is how you can read an old version.
    sql: |
      SELECT * FROM orders VERSION AS OF 1
      ORDER BY id
    then:
      en: >-
        In version 1, order 1 is still new.
    expect:
      rows: 4
      holds: SELECT status = 'new' FROM orders VERSION AS OF 1 WHERE id = 1
