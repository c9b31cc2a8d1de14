format: 1
title:
  en: Four kinds of change
about:
  en: >-
    Insert, update, delete and merge, as the feed records them.
setup:
  - |
    CREATE TABLE orders (
      id BIGINT, customer STRING,
      status STRING, amount DECIMAL(10, 2)
    ) USING delta
    TBLPROPERTIES (
      delta.enableChangeDataFeed = true)
steps:

  - say:
      en: >-
        The table is empty, and its feed is on. Add three orders.
    sql: |
      INSERT INTO orders VALUES
        (1, 'Acme Tools', 'new', 120.00),
        (2, 'Casa Verde', 'new', 45.50),
        (3, 'Elm Books', 'new', 18.20)
    then:
      en: >-
        Each new row is in the feed, with the `_change_type` `insert`.
    show: {view: raw}
    expect:
      operation: WRITE
      inserts: 3

  - say:
      en: >-
        The feed adds three columns to each row: what happened, in which version, and when.
    sql: |
      SELECT id, _change_type,
        _commit_version, _commit_timestamp
      FROM table_changes('orders', 1, 1)
    then:
      en: >-
        All three rows came in one commit, so they share a version and a time.
    expect:
      rows: 3
      holds: SELECT count(DISTINCT _commit_version, _commit_timestamp) = 1 FROM table_changes('orders', 1, 1)

  - say:
      en: >-
        Now update one order.
    sql: |
      UPDATE orders SET status = 'paid'
      WHERE id = 1
    then:
      en: >-
        One update makes two rows. `update_preimage` is the row as it was, and `update_postimage` the row as
        it is now.
    show: {view: raw}
    expect:
      operation: UPDATE
      updates: 1
      inserts: 0

  - say:
      en: >-
        The Paired view joins those two rows, and marks the cell that changed. That is Tidemark's help: Spark
        always gives you both rows.
    show: {view: paired}
    expect:
      updates: 1

  - say:
      en: >-
        Delete an order.
    sql: |
      DELETE FROM orders WHERE id = 3
    then:
      en: >-
        The row has left the table, but the feed keeps its last values as a `delete`.
    show: {view: raw}
    expect:
      operation: DELETE
      deletes: 1

  - say:
      en: >-
        `MERGE` updates the rows that match, and inserts the others, in one commit.
    sql: |
      MERGE INTO orders t
      USING (VALUES
        (2, 'Casa Verde', 'paid', 45.50),
        (4, 'Juno Labs', 'new', 77.70)
        AS v(id, customer, status, amount)) s
      ON t.id = s.id
      WHEN MATCHED THEN UPDATE SET *
      WHEN NOT MATCHED THEN INSERT *
    then:
      en: >-
        There is no type for a merge. The feed says what happened to each row: one update and one insert.
    show: {view: raw}
    expect:
      operation: MERGE
      updates: 1
      inserts: 1
      deletes: 0

  - say:
      en: >-
        Count the whole feed by its types.
    sql: |
      SELECT _change_type, count(*)
      FROM table_changes('orders', 0)
      GROUP BY _change_type
    then:
      en: >-
        There are just these four.
    expect:
      rows: 4
