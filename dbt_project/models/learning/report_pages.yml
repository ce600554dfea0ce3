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
        description: The report's id.
      - name: position
        description: The row's place in its report, from 0.
      - name: page
        description: The PDF page, counted from 1; null in other formats.
      - name: part
        description: The part of the outline that has most of the page, such as risks or notes.
      - name: section
        description: The title in force at the top of the page.
      - name: text
        description: The page's text, with each paragraph, title or table row on one line. Tabs separate cells.
