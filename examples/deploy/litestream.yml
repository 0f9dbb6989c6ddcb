# Litestream copies each commit to REPLICA_URL, such as s3://BUCKET/judge.
# sudoku-judge-litestream.service sets both variables.
dbs:
  - path: ${STATE_DIRECTORY}/judge.db
    replica:
      url: ${REPLICA_URL}
