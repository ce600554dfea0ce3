unit_tests:
  - name: methods_are_compared_on_the_same_test_reports
    model: leaderboard
    given:
      - input: ref('reports')
        rows:
          - {report_id: a, language: en, on_leaderboard: true}
          - {report_id: b, language: en, on_leaderboard: true}
          - {report_id: c, language: en, on_leaderboard: true}
          - {report_id: d, language: en, on_leaderboard: false}
          - {report_id: e, language: el, on_leaderboard: true}
      - input: ref('scores')
        format: csv
        rows: |
          report_id,preset,method,split,metric,value
          a,report,ranked,test,rouge2,0.5
          a,report,lead,test,rouge2,0.25
          b,report,ranked,test,rouge2,0.75
          b,report,lead,test,rouge2,0.5
          c,report,lead,test,rouge2,1.0
          d,report,ranked,train,rouge2,1.0
          d,report,lead,train,rouge2,1.0
          e,report,ranked,test,rouge2,0.125
          e,report,lead,test,rouge2,0.0
    expect:
      format: csv
      rows: |
        method,language,value,reports,failed
        ranked,en,0.625,2,1
        lead,en,0.375,2,0
        ranked,el,0.125,1,0
        lead,el,0.0,1,0
