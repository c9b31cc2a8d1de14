format: 1
title:
  en: Ask for a range
about:
  en: >-
    Read the changes between two versions, or two times.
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
  - |
    UPDATE orders SET status = 'paid' WHERE id = 1
  - |
    UPDATE orders SET status = 'shipped' WHERE id = 1
  - |
    DELETE FROM orders WHERE id = 3
steps:

  - say:
      en: >-
        A table keeps a history of its commits. Look at it.
    sql: |
      DESCRIBE HISTORY orders
    then:
      en: >-
        There are four versions, 0 to 3, each with its time.
    expect:
      rows: 4

  - say:
      en: >-
        `table_changes` reads the feed. Give it the first version and the last.
    sql: |
      SELECT *
      FROM table_changes('orders', 1, 2)
      ORDER BY _commit_version
    then:
      en: >-
        Both ends are included. Versions 1 and 2 each made one update, which is four rows.
    expect:
      rows: 4

  - say:
      en: >-
        Leave out the last version to read up to the latest.
    sql: |
      SELECT *
      FROM table_changes('orders', 2)
      ORDER BY _commit_version
    then:
      en: >-
        Now the delete of version 3 is there too.
    expect:
      rows: 3
      holds: SELECT count(*) = 1 FROM table_changes('orders', 3) WHERE _change_type = 'delete'

  - say:
      en: >-
        Times work in the place of versions. These two are the times of versions 1 and 2.
    sql: |
      SELECT * FROM table_changes('orders',
        '{time of 1}',
        '{time of 2}')
    then:
      en: >-
        They give the same four rows as before.
    expect:
      rows: 4

  - say:
      en: >-
        The result is an ordinary table, so you can filter it. Follow one order through its life.
    sql: |
      SELECT _commit_version, status
      FROM table_changes('orders', 0)
      WHERE id = 1
        AND _change_type != 'update_preimage'
      ORDER BY _commit_version
    then:
      en: >-
        Order 1 was new, then paid, then shipped.
    expect:
      rows: 3
      holds: SELECT status = 'shipped' FROM orders WHERE id = 1

  - say:
      en: >-
        The Changes screen makes the same query. Drag the slider under the timeline, and watch the code
        follow.
    show: {screen: changes, versions: 1-2, code: true, point: timeline}
    expect:
      updates: 2
