sources:
  - name: record
    tables:
      - {name: changes, config: {meta: {assets: [changes]}}}
      - {name: compared_reports, config: {meta: {assets: [changes]}}}

models:
  - name: changes
    description: One row per change since a company's previous report.
    data_tests:
      - grain: {arguments: {columns: [company_id, fiscal_year, position]}}
    columns:
      - name: company_id
        description: The company.
        data_tests: [{relationships: {arguments: {to: ref('companies'), field: company_id}}}]
      - name: report_id
        description: The later report. Only the one that counts for a year has changes.
      - name: previous_report_id
        description: The company's previous report, which can be more than a year older.
      - name: fiscal_year
        description: The later report's year.
      - name: position
        description: From 1, kind by kind. Within a kind, the most telling change is first.
      - name: kind
        description: >-
          `new_warning`, `cleared_warning`, `auditor`, `restated`, `figure`, `new_risk`,
          `dropped_risk` or `outlook`.
      - name: text
        description: The change in words, with its quotation.
      - name: old_page
        description: Its page in the earlier report. Null for a new risk or warning.
      - name: new_page
        description: Its page in the later report. Null where that has nothing on it.
      - name: subject
        description: The figure's name, or the warning's kind.
      - name: old_value
        description: A figure's amount in the earlier year, or a restated one's as first reported.
      - name: new_value
        description: A figure's amount in the later year, or a restated one's as now given.
      - name: currency
        description: The ISO code of both amounts.
      - name: is_split
        description: Whether a per-share amount was restated because the shares were split.
      - name: quotation
        description: The report's own words; for a restated figure, the reason that it gives.
