format: 1
title:
  en: Put it to use
about:
  en: >-
    Keep an audit log, and a mirror that stays in step.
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
    UPDATE orders SET amount = 99.00 WHERE id = 1
  - |
    DELETE FROM orders WHERE id = 3
steps:

  - say:
      en: >-
        The feed does not last: `VACUUM` deletes its files. To keep every change, append the feed to a table
        of its own, an audit log.
    live: {do: catch-up, from: 0, send-to: audit}
    then:
      en: >-
        All six rows of the feed are now in the table `audit`.
    show: {code: true, point: send-to}
    expect:
      batch-rows: 6
      holds: SELECT count(*) = 6 FROM audit

  - say:
      en: >-
        An audit log answers questions about the past. What did order 1 cost, and when did that change?
    sql: |
      SELECT _commit_timestamp,
        _change_type, amount
      FROM audit WHERE id = 1
      ORDER BY _commit_version,
        _change_type DESC
    then:
      en: >-
        It was 120.00, until an update made it 99.00.
    expect:
      rows: 3
      holds: SELECT amount = 120 FROM audit WHERE _change_type = 'update_preimage'

  - say:
      en: >-
        A mirror keeps only the present. For each batch, it merges the last change of each `id` into a copy.
    live: {do: start, from: 0, send-to: mirror}
    then:
      en: >-
        The table `mirror` has the same two orders, and the stream goes on running.
    show: {code: true, point: send-to}
    expect:
      holds: SELECT count(*) = 2 AND sum(amount) = 144.50 FROM mirror

  - say:
      en: >-
        Change the source table.
    sql: |
      UPDATE orders SET status = 'shipped'
      WHERE id = 2
    then:
      en: >-
        Only that one change travelled. The table was not copied again.
    show: {screen: live}
    expect:
      operation: UPDATE
      batch-rows: 2

  - say:
      en: >-
        Check that the two agree, by asking for the rows that only one of them has.
    sql: |
      (TABLE orders EXCEPT TABLE mirror)
      UNION ALL
      (TABLE mirror EXCEPT TABLE orders)
    then:
      en: >-
        There are none. The mirror is in step.
    expect:
      rows: 0
