sources:
  - name: record
    tables:
      - {name: statements, config: {meta: {assets: [statements]}}}
      - {name: statement_figures, config: {meta: {assets: [statements]}}}
      - {name: statement_lines, config: {meta: {assets: [statements]}}}

models:
  - name: financials
    description: One row per report, with its figures and ratios. A ratio is null where it would mislead.
    data_tests:
      - grain: {arguments: {columns: [report_id]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: company_id
        description: Its company in `companies`.
      - name: company
        description: As the report gives it.
      - name: fiscal_year
        description: The year in which the period ends.
      - name: period_end
        description: The period's last day.
      - name: is_counted
        description: True for exactly one annual report of a company and year.
      - name: is_latest
        description: True for each company's latest annual report. Filter on it in a screen.
      - name: is_annual
        description: False for other documents, such as a half-year report. Those have no figures here.
      - name: industry
        description: >-
          `bank`, `insurer` or `fund`, if the statements show that. These get growth rates but no
          other ratios.
      - name: weeks
        description: The year's length in weeks, if the report states it.
      - name: prior_weeks
        description: The prior year's length in weeks.
      - name: net_profit_includes_minorities
        description: Null where the income statement shows no minority interests.
      - name: currency
        description: The currency of all amounts except those per share.
      - name: revenue
        description: Revenue.
      - name: prior_revenue
        description: The prior year's, as this report prints it.
      - name: operating_profit
        description: Operating profit. A loss is negative.
      - name: prior_operating_profit
        description: The prior year's, as this report prints it.
      - name: pretax_profit
        description: Profit before tax.
      - name: prior_pretax_profit
        description: The prior year's, as this report prints it.
      - name: net_profit
        description: Profit for the year.
      - name: prior_net_profit
        description: The prior year's, as this report prints it.
      - name: operating_cash_flow
        description: Net cash from operating activities.
      - name: prior_operating_cash_flow
        description: The prior year's, as this report prints it.
      - name: capex
        description: Capital expenditure, as a positive amount.
      - name: prior_capex
        description: The prior year's, as this report prints it.
      - name: cash
        description: Cash and cash equivalents.
      - name: prior_cash
        description: The prior year's, as this report prints it.
      - name: debt
        description: Borrowings, without leases if the statement lists those separately.
      - name: prior_debt
        description: The prior year's, as this report prints it.
      - name: total_assets
        description: Total assets.
      - name: prior_total_assets
        description: The prior year's, as this report prints it.
      - name: equity
        description: Total equity.
      - name: prior_equity
        description: The prior year's, as this report prints it.
      - name: eps
        description: Earnings per share, in whole units, so that 39.1p is 0.391.
      - name: prior_eps
        description: The prior year's, as this report prints it.
      - name: dividend_per_share
        description: The year's dividend per share, in whole units.
      - name: prior_dividend_per_share
        description: The prior year's, as this report prints it.
      - name: eps_currency
        description: The currency of `eps`.
      - name: dividend_per_share_currency
        description: The dividend's currency, which may differ from that of the accounts.
      - name: revenue_growth
        description: 0.1 is 10%. Null where the years' lengths differ by more than a week.
      - name: net_profit_growth
        description: Computed like `revenue_growth`, and also null if either year has a loss.
      - name: eps_growth
        description: Computed like `net_profit_growth`.
      - name: operating_margin
        description: Operating profit over revenue. Null where it is over ten times the revenue.
      - name: net_margin
        description: Net profit over revenue. Null if it is over ten times the revenue.
      - name: free_cash_flow
        description: Operating cash flow less capital expenditure.
      - name: net_debt
        description: Debt less cash. Negative means net cash.
      - name: debt_to_equity
        description: Null where equity is not positive.
      - name: months_of_cash
        description: >-
          How long the cash lasts at this year's free cash flow. Null where none is burned.

  - name: statement_figures
    description: One row per report and figure, with its page, or why it is missing.
    data_tests:
      - grain: {arguments: {columns: [report_id, figure]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: figure
        description: Its column's name in `financials`.
      - name: value
        description: In whole units of the currency.
      - name: prior
        description: The prior year's.
      - name: currency
        description: An ISO code.
      - name: page
        description: The PDF page, counted from 1; null in other formats.
      - name: label
        description: The line's label, as printed.
      - name: missing
        description: >-
          Why the value is null: `none` (no dividend, no debt), `not_printed` or `unreadable`.

  - name: statement_lines
    description: One row per printed line of a statement, and period.
    columns:
      - name: report_id
        description: The report's id.
      - name: statement
        description: >-
          `income_statement`, `balance_sheet` or `cash_flow`.
      - name: position
        description: The line's place in its statement, from 1. Captions count, and have no row.
        data_tests: [not_null]
      - name: label
        description: The line's label, as printed.
      - name: year
        description: The year in the column's heading.
      - name: period_end
        description: The period's last day, where the report tells it.
      - name: value
        description: In whole units. Null where the cell or its unit can't be read.
      - name: currency
        description: An ISO code.
      - name: measure
        description: >-
          `money`, `per_share` or `shares`.
      - name: figure
        description: The figure that this line gives, alone or with others.
      - name: is_total
        description: Whether it adds up other lines.
      - name: is_proved
        description: Whether the value takes part in a sum that holds.
      - name: page
        description: The PDF page, counted from 1; null in other formats.
