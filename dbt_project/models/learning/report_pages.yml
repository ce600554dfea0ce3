sources:
  - name: record
    tables:
      - {name: report_pages, config: {meta: {assets: [word_index]}}}

models:
  - name: report_pages
    description: >-
      One row per page with text, or per stretch of about 3,000 characters of a report without pages.
    data_tests:
      - grain: {arguments: {columns: [report_id, position]}}
    columns:
      - name: report_id
        description: The report.
      - name: position
        description: The row's place in its report, from 0.
      - name: page
        description: The PDF's page, from 1. Null in a format without pages.
      - name: part
        description: The part of the outline that has most of the page, such as risks or notes.
      - name: section
        description: The title in force at the top of the page.
      - name: text
        description: A paragraph, title or table row a line. Tabs part a row's cells.
