format: 1
title:
  en: Stream the feed
about:
  en: >-
    Get each change as it happens, stop, and go on where you left off.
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
steps:

  - say:
      en: >-
        A stream reads the feed again and again, in small batches. `readChangeFeed` asks for changes, and
        `startingVersion` says where to begin.
    live: {do: start, from: 0, trigger: 1s}
    then:
      en: >-
        Batch 0 has all that had happened: three inserts and an update. The stream now waits.
    show: {code: true}
    expect:
      batch-ids: 0
      batch-rows: 5

  - say:
      en: >-
        Change the table while the stream runs.
    sql: |
      INSERT INTO orders VALUES
        (4, 'Juno Labs', 'new', 77.70)
    then:
      en: >-
        At its next trigger the stream found the commit. Batch 1 has only the new row.
    show: {screen: live}
    expect:
      operation: WRITE
      batch-ids: 1
      batch-rows: 1

  - say:
      en: >-
        How does it know what is new? Before each batch, it writes where that batch ends in its checkpoint
        folder. `reservoirVersion` 3 means that version 3 comes next.
    show: {file: offsets}
    expect:
      file-has: '"reservoirVersion": 3'

  - say:
      en: >-
        Now interrupt the stream, as a crash or a deployment would.
    live: {do: stop}
    then:
      en: >-
        The stream is gone. Its checkpoint stays.
    show: {screen: live, file: checkpoint}
    expect:
      file-has: offsets

  - say:
      en: >-
        The table goes on changing while nobody reads it.
    sql: |
      DELETE FROM orders WHERE id = 3
    then:
      en: >-
        Nothing arrived. The forecast shows the commit that is waiting.
    show: {screen: live, point: forecast}
    expect:
      operation: DELETE
      deletes: 1

  - say:
      en: >-
        Start the stream again with the same checkpoint.
    live: {do: start}
    then:
      en: >-
        It went on with batch 2, which has only the delete. Nothing was lost, and nothing came twice.
    expect:
      batch-ids: 2
      batch-rows: 1
