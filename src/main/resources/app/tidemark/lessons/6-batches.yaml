format: 1
title:
  en: Size the batches
about:
  en: >-
    The trigger, the limits on files and bytes, and sub-batches.
setup:
  - |
    CREATE TABLE orders (
      id BIGINT, customer STRING,
      status STRING, amount DECIMAL(10, 2)
    ) USING delta
    TBLPROPERTIES (
      delta.enableChangeDataFeed = true)
  - |
    INSERT INTO orders
    SELECT id, 'Kite Studio', 'new', id * 10 FROM range(1, 9, 1, 4)
steps:

  - say:
      en: >-
        Version 1 added eight orders in four files. `maxFilesPerTrigger` limits the files in a batch, and the
        forecast shows the cut. Take one batch.
    live: {do: step, from: 1, max-files: 2}
    then:
      en: >-
        The batch took two files, which is half of the commit. Spark has no limit on rows.
    show: {point: max-files}
    expect:
      batch-files: 2
      batch-rows: 4

  - say:
      en: >-
        `maxBytesPerTrigger` limits their size instead. This limit is smaller than any file.
    live: {do: step, max-files: none, max-bytes: 100}
    then:
      en: >-
        The batch still took one whole file. A limit never cuts a file.
    show: {point: max-bytes}
    expect:
      batch-files: 1
      batch-rows: 2

  - say:
      en: >-
        The trigger says how often the stream looks for work. A long one makes fewer and larger batches, and
        rows wait longer.
    live: {do: start, trigger: 3s, max-files: 2, max-bytes: none}
    then:
      en: >-
        The last file has arrived. The stream now looks every three seconds.
    show: {point: trigger}
    expect:
      batch-rows: 2

  - say:
      en: >-
        The limit is two files. Update every order, which writes four change files.
    sql: |
      UPDATE orders SET status = 'paid'
    then:
      en: >-
        The batch has all four. Delta never splits a commit that has change files, so one large update is one
        large batch.
    show: {screen: live, point: max-files}
    expect:
      operation: UPDATE
      change-files: 4
      batch-files: 4
      batch-rows: 16

  - say:
      en: >-
        You can cut such a batch yourself. `foreachBatch` hands you the batch as a table, to number and take
        in parts. Read version 2 again, six rows at a time.
    live: {do: catch-up, from: 2, trigger: 1s, sub-batch: 6}
    then:
      en: >-
        One batch of 16 rows became sub-batches of 6, 6 and 4.
    show: {code: true, point: sub-batch}
    expect:
      batch-rows: 16
      sub-batches: 6, 6, 4

  - say:
      en: >-
        A `ForeachWriter` is the other way. It gets one row at a time, inside each task, and here writes them
        to a file whenever it has six.
    live: {do: catch-up, from: 2, send-to: files, sub-batch: 6}
    then:
      en: >-
        All 16 rows were sent. A batch that fails halfway runs again, so such a writer may get a row twice.
    show: {code: true, point: send-to}
    expect:
      batch-rows: 16
