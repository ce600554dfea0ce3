unit_tests:
  - name: the_worst_report_comes_first_whichever_way_its_metric_points
    model: worst_reports
    given:
      - input: ref('reports')
        rows:
          - {report_id: a, language: en}
          - {report_id: b, language: en}
      - input: ref('metric_definitions')
        rows:
          - {metric: rouge2, better: higher}
          - {metric: repetition, better: lower}
          - {metric: words, better: neither}
      - input: ref('summaries')
        rows:
          - {report_id: a, preset: report, method: ranked, is_default: true}
          - {report_id: a, preset: report, method: lead, is_default: false}
          - {report_id: b, preset: report, method: ranked, is_default: true}
      - input: ref('scores')
        format: csv
        rows: |
          report_id,preset,method,metric,value
          a,report,ranked,rouge2,0.25
          a,report,lead,rouge2,0.5
          b,report,ranked,rouge2,0.75
          a,report,ranked,repetition,0.0
          a,report,lead,repetition,0.125
          b,report,ranked,repetition,0.5
          a,report,ranked,words,900
    expect:
      format: csv
      rows: |
        report_id,metric,place,median,best_method,best_value
        a,rouge2,1,0.5,lead,0.5
        b,rouge2,2,0.5,ranked,0.75
        b,repetition,1,0.25,ranked,0.5
        a,repetition,2,0.25,ranked,0.0

  - name: a_models_change_is_given_only_on_the_same_reports
    model: quality_by_model
    given:
      - input: ref('leaderboard_history')
        format: csv
        rows: |
          snapshot_id,ranker,embedder,method,value,report_set
          1,first,e,ranked,0.125,few
          2,first,e,ranked,0.25,more
          2,first,e,lead,0.125,more
          3,second,e,ranked,0.75,more
          4,third,e,ranked,0.5,others
    expect:
      rows:
        - {model_id: first, value: 0.25, change: null}
        - {model_id: second, value: 0.75, change: 0.5}
        - {model_id: third, value: 0.5, change: null}

  - name: a_runs_cost_counts_each_asset_and_each_call_once
    model: rebuild_costs
    given:
      - input: ref('rebuilds')
        rows:
          - {run_id: a, asset: summaries, seconds: 3}
          - {run_id: a, asset: scores, seconds: 1}
          - {run_id: b, asset: scores, seconds: 2}
      - input: ref('llm_calls')
        rows:
          - {run_id: a, cached: false, prompt_tokens: 90, completion_tokens: 10, cost: 0.5}
          - {run_id: a, cached: true, prompt_tokens: 0, completion_tokens: 0, cost: 0}
    expect:
      rows:
        - {run_id: a, seconds: 4, slowest_asset: summaries, llm_calls: 1, llm_tokens: 100, llm_cost: 0.5}
        - {run_id: b, seconds: 2, slowest_asset: scores, llm_calls: 0, llm_tokens: 0, llm_cost: null}
