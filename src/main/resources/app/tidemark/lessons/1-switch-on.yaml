format: 1
title:
  en: Switch the feed on
about:
  en: >-
    A table records its changes only from the moment that you ask it to.
setup:
  - |
    CREATE TABLE orders USING delta
    AS SELECT BIGINT(id), customer, status, CAST(amount AS DECIMAL(10, 2))
    FROM VALUES
      (1, 'Acme Tools', 'new', 120.00),
      (2, 'Casa Verde', 'new', 45.50),
      (3, 'Elm Books', 'new', 18.20)
      AS v(id, customer, status, amount)
steps:

  - say:
      en: >-
        This is a Delta table of three orders. Each write to it is a commit, and makes a new version. So far
        there is only version 0.
    show: {screen: data}
    expect:
      feed: off
      holds: SELECT count(*) = 3 FROM orders

  - say:
      en: >-
        The change data feed lists the rows that each commit changed. It is off unless you ask for it. Change
        an order while it is off.
    sql: |
      UPDATE orders SET status = 'paid'
      WHERE id = 1
    then:
      en: >-
        The order changed, but the feed has nothing for versions 0 and 1. The timeline hatches them.
    show: {versions: all, point: timeline}
    expect:
      operation: UPDATE
      unreadable: 2
      updates: 0

  - say:
      en: >-
        The feed is one property of the table. Run the statement, or use the switch at the top right.
    sql: |
      ALTER TABLE orders SET TBLPROPERTIES (
        delta.enableChangeDataFeed = true)
    then:
      en: >-
        That was a commit too, version 2. It changed no row.
    show: {point: feed-switch}
    expect:
      operation: SET TBLPROPERTIES
      feed: on
      unreadable: 0
      updates: 0

  - say:
      en: >-
        Now make the same kind of change again.
    sql: |
      UPDATE orders SET status = 'paid'
      WHERE id = 2
    then:
      en: >-
        This time the feed has it, with the old value and the new one.
    expect:
      operation: UPDATE
      updates: 1

  - say:
      en: >-
        Two orders have been paid, but the feed shows only one. Switching it on is not retroactive: versions 0
        and 1 stay empty for good.
    show: {versions: all, point: timeline}
    expect:
      updates: 1
      unreadable: 2
      holds: SELECT count(*) = 2 FROM orders WHERE status = 'paid'

  - say:
      en: >-
        So it is best to switch the feed on when you create a table. This starts again with a new one.
    anew: true
    sql: |
      CREATE TABLE orders (
        id BIGINT, customer STRING,
        status STRING, amount DECIMAL(10, 2)
      ) USING delta
      TBLPROPERTIES (
        delta.enableChangeDataFeed = true);
      INSERT INTO orders VALUES
        (1, 'Acme Tools', 'new', 120.00)
    then:
      en: >-
        Nothing is hatched. The feed is complete from version 0.
    show: {versions: all, point: timeline}
    expect:
      feed: on
      unreadable: 0
      inserts: 1
