models:
  - name: corpus_statistics
    description: >-
      One row per report that has references. With several references, each figure is their mean.
      An annual report has only its words and compression, unless `corpus.measure_reports` is on.
    data_tests:
      - grain: {arguments: {columns: [report_id]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: preset
        description: The preset, such as `report`.
      - name: language
        description: The report's language, as an ISO 639-1 code.
      - name: words
        description: The report's words.
      - name: sentences
        description: The report's sentences.
      - name: reference_words
        description: A reference's words.
      - name: reference_sentences
        description: A reference's sentences.
      - name: compression
        description: 1 less the reference's words over the report's.
      - name: coverage
        description: The share of the reference's words that the report has.
      - name: density
        description: The mean length of the copied run in which a word of the reference stands.
      - name: bigram_overlap
        description: The share of the reference's pairs of words that the report has.
      - name: is_extractive
        description: Whether every sentence of every reference stands in the report.
      - name: excluded_by
        description: The `corpus` setting that keeps it off the leaderboard, if any.
