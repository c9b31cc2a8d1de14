format: 1
title:
  en: What breaks a feed
about:
  en: >-
    OPTIMIZE, RESTORE, a gap, a renamed column and VACUUM.
setup:
  - |
    CREATE TABLE orders (
      id BIGINT, customer STRING,
      status STRING, amount DECIMAL(10, 2)
    ) USING delta
    TBLPROPERTIES (
      delta.enableChangeDataFeed = true,
      delta.columnMapping.mode = 'name')
  - |
    INSERT INTO orders VALUES
      (1, 'Acme Tools', 'new', 120.00),
      (2, 'Casa Verde', 'new', 45.50),
      (3, 'Elm Books', 'new', 18.20)
  - |
    INSERT INTO orders VALUES (4, 'Juno Labs', 'new', 77.70)
steps:

  - say:
      en: >-
        `OPTIMIZE` joins small files into larger ones.
    sql: |
      OPTIMIZE orders
    then:
      en: >-
        Two files became one, but no row changed. The feed has nothing for this version, and is not harmed.
    show: {screen: files}
    expect:
      operation: OPTIMIZE
      removed-files: 2
      added-files: 1
      inserts: 0
      deletes: 0

  - say:
      en: >-
        Delete an order by mistake, and undo that with `RESTORE`.
    sql: |
      DELETE FROM orders WHERE id = 1;
      RESTORE orders TO VERSION AS OF 3
    then:
      en: >-
        One order came back, but the feed shows three deletes and four inserts. `RESTORE` swaps whole files,
        and writes no change file.
    show: {view: raw}
    expect:
      operation: RESTORE
      deletes: 3
      inserts: 4
      change-files: 0

  - say:
      en: >-
        Switch the feed off, change an order, and switch it on again.
    sql: |
      ALTER TABLE orders SET TBLPROPERTIES (
        delta.enableChangeDataFeed = false);
      UPDATE orders SET status = 'paid';
      ALTER TABLE orders SET TBLPROPERTIES (
        delta.enableChangeDataFeed = true)
    then:
      en: >-
        That leaves a gap of two versions, which nothing can fill.
    show: {versions: all, point: timeline}
    expect:
      feed: on
      unreadable: 2
      updates: 0

  - say:
      en: >-
        Try to read across the gap.
    sql: |
      SELECT *
      FROM table_changes('orders', 5, 8)
    then:
      en: >-
        Spark refuses the whole range. Read each side of a gap by itself.
    expect:
      fails: not recorded

  - say:
      en: >-
        Now change a row, and rename a column.
    sql: |
      UPDATE orders SET amount = 50
      WHERE id = 2;
      ALTER TABLE orders
      RENAME COLUMN customer TO client
    then:
      en: >-
        The timeline marks the schema change. Tidemark reads each side of it separately.
    show: {versions: 9-latest, point: timeline}
    expect:
      operation: RENAME COLUMN
      updates: 1

  - say:
      en: >-
        Try that with one query.
    sql: |
      SELECT *
      FROM table_changes('orders', 9, 10)
    then:
      en: >-
        Spark refuses again, because one result cannot have both names.
    expect:
      fails: schema

  - say:
      en: >-
        `VACUUM` deletes the files that the present table does not need, normally once they are a week old.
        Here it takes them all.
    sql: |
      VACUUM orders RETAIN 0 HOURS
    then:
      en: >-
        The change files went too, so those versions are lost to the feed. A stream must never fall further
        behind than the retention.
    show: {versions: all, point: timeline}
    expect:
      operation: VACUUM END
      updates: 0
      inserts: 0
      holds: SELECT count(*) = 4 FROM orders
