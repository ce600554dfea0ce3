sources:
  - name: record
    tables:
      - {name: brief_passages, config: {meta: {assets: [briefs]}}}
      - {name: report_details, config: {meta: {assets: [briefs]}}}

models:
  - name: brief_passages
    description: One row per passage of a report's brief.
    data_tests:
      - grain: {arguments: {columns: [report_id, position]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: topic
        description: >-
          `business`, `results`, `outlook`, `liquidity`, `risks`, or one of your own.
      - name: position
        description: Its place in the brief, from 1.
      - name: page
        description: The PDF page, counted from 1; null in other formats.
      - name: section
        description: The nearest title above it.
      - name: text
        description: The report's own words.

  - name: report_details
    description: One row per report and detail that was found.
    data_tests:
      - grain: {arguments: {columns: [report_id, detail]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: detail
        description: >-
          `auditor` or `employees`.
      - name: value
        description: The firm's name, or the number.
      - name: page
        description: The PDF page, counted from 1; null in other formats.
      - name: text
        description: The sentence or row that gives it.
