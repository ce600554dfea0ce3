sources:
  - name: record
    tables:
      - {name: companies, config: {meta: {assets: [companies, reports]}}}
      - {name: company_reports, config: {meta: {assets: [companies]}}}

models:
  - name: companies
    description: One row per company.
    data_tests:
      - grain: {arguments: {columns: [company_id]}}
    columns:
      - name: company_id
        description: Made from the company's name when it is first seen, and kept from then on.
      - name: name
        description: As its latest report gives it.
      - name: first_year
        description: The fiscal year of its earliest annual report.
      - name: last_year
        description: The fiscal year of its latest annual report.
      - name: reports
        description: Its annual reports, one a year. A second report for a year is not counted.

  - name: company_reports
    description: One row per report, with its company. Texts under other presets have none.
    data_tests:
      - grain: {arguments: {columns: [report_id]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: company_id
        description: Null where the report has no name, and nothing links it to one that has.
      - name: fiscal_year
        description: The year in which the period ends.
      - name: is_counted
        description: >-
          True for exactly one annual report of a company and year. Filter on it before you add up
          or count, so that an amendment or a translation is not counted twice.
      - name: previous_report_id
        description: The company's previous counted report, if this one is counted.
