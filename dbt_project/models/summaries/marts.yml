models:
  - name: summaries
    description: One row per report, preset and method, for the current summary.
    data_tests:
      - grain: {arguments: {columns: [report_id, preset, method]}}
    columns:
      - name: report_id
        description: The report's id.
        data_tests: [{relationships: {arguments: {to: ref('reports'), field: report_id}}}]
      - name: preset
        description: The preset, such as `report`.
      - name: method
        description: The summarizing method.
      - name: is_default
        description: Whether it is the one in the `summaries` folder.
      - name: text
        description: "The whole summary: its passages, joined."
      - name: words
        description: The words in `text`.
      - name: run_id
        description: The Dagster run that made it.
      - name: published_at
        description: When it was made.

  - name: summary_history
    description: One row per summary, ever.
    data_tests:
      - grain: {arguments: {columns: [report_id, preset, method, published_at]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: preset
        description: The preset, such as `report`.
      - name: method
        description: The summarizing method.
      - name: is_default
        description: Whether it is the one in the `summaries` folder.
      - name: text
        description: "The whole summary: its passages, joined."
      - name: words
        description: The words in `text`.
      - name: run_id
        description: The Dagster run that made it.
      - name: published_at
        description: When it was made.
      - name: replaced_at
        description: When another took its place; null for the current one.

  - name: passages
    description: One row per passage of a current summary.
    data_tests:
      - grain: {arguments: {columns: [report_id, preset, method, position]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: preset
        description: The preset, such as `report`.
      - name: method
        description: The summarizing method.
      - name: position
        description: Its place in the summary, counted from 1.
      - name: page
        description: The PDF page, counted from 1; null in other formats.
      - name: section
        description: The heading under which it stands in the report.
      - name: text
        description: The passage, with each heading, paragraph or list item on one line.

  - name: key_figures
    description: One row per report and statutory figure.
    data_tests:
      - grain: {arguments: {columns: [report_id, figure]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: company
        description: The company's name; null where it is in doubt.
      - name: fiscal_year
        description: The year in which the period ends; null where it is in doubt.
      - name: figure
        description: "`revenue`, `net_profit`, `eps` or `dividend_per_share`."
      - name: value
        description: This year's, in whole currency units, negative for a loss; null where not found.
      - name: prior
        description: The prior year's.
      - name: currency
        description: ISO 4217.
      - name: page
        description: The PDF page, counted from 1; null in other formats.
      - name: label
        description: The row's label as printed.

  - name: warnings
    description: One row per report and kind of warning.
    data_tests:
      - grain: {arguments: {columns: [report_id, kind]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: company
        description: The company's name; null where it is in doubt.
      - name: fiscal_year
        description: The year in which the period ends; null where it is in doubt.
      - name: kind
        description: "`not_annual`, `pages_unread`, `going_concern`, `modified_opinion`, `material_weakness`, `restatement`, `covenant_breach`, `no_narrative` or `ocr`."
      - name: text
        description: The report's own sentences; null for a warning about the summary itself.
      - name: page
        description: The PDF page, counted from 1; null in other formats.

  - name: claims
    description: One row per sentence that a model wrote for a current summary, dropped ones too.
    data_tests:
      - grain: {arguments: {columns: [report_id, preset, method, position]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: preset
        description: What the summary is for.
      - name: method
        description: The method's full name.
      - name: position
        description: The sentence's place in what the model wrote, from 1.
      - name: text
        description: The sentence.
      - name: outcome
        description: "`passed`; `rewritten` (passed when asked for again); `dropped`; `failed`, which a baseline keeps; or `unconfirmed` or `unchecked`, which stay."
      - name: fault
        description: Why it failed the check against the report, or what the check left open.
      - name: page
        description: The PDF page of the passage that supports it.
      - name: support
        description: That passage.
