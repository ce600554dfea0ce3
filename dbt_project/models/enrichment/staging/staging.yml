sources:
  - name: record
    tables:
      - {name: knowledge, config: {meta: {assets: [knowledge]}}}
      - {name: propositions, config: {meta: {assets: [propositions]}}}
      - {name: sentiment_examples, config: {meta: {assets: [sentiment_examples]}}}
      - {name: sentiment_predictions, config: {meta: {assets: [sentiment_experiments]}}}
      - {name: sentiment_results, config: {meta: {assets: [sentiment_experiments]}}}
      - {name: sentiment_perplexity, config: {meta: {assets: [sentiment_experiments]}}}

models:
  - name: stg_knowledge
    description: One row per definition or passage in the knowledge folder.
  - name: stg_propositions
    description: One row per short statement drawn from the knowledge.
  - name: stg_sentiment_examples
    description: One row per labelled sentence in the sentiment folder.
  - name: stg_sentiment_predictions
    description: One row per data set, classifier, enrichment and test sentence.
  - name: stg_sentiment_results
    description: One row per data set, classifier, enrichment and scope.
  - name: stg_sentiment_perplexity
    description: One row per data set and enrichment.
