models:
  - name: knowledge
    description: One row per definition or passage in the knowledge folder. The shipped glossary is not listed.
    data_tests:
      - grain: {arguments: {columns: [entry_id]}}
    columns:
      - name: entry_id
        description: A hash of the entry and its file.
      - name: path
        description: The file, under the knowledge folder.
      - name: position
        description: Its place in the file, from 0.
      - name: term
        description: The term that it defines; null for a passage.
      - name: text
        description: The definition or passage.
      - name: language
        description: The file's language; null where unsure.

  - name: propositions
    description: One row per short statement drawn from the knowledge. Its vector stays in Postgres.
    data_tests:
      - grain: {arguments: {columns: [entry_id, position]}}
    columns:
      - name: entry_id
        description: Its entry in `knowledge`.
      - name: position
        description: Its place among the entry's, from 0.
      - name: text
        description: The statement.

  - name: sentiment_examples
    description: One row per labelled sentence in the sentiment folder.
    data_tests:
      - grain: {arguments: {columns: [path, position]}}
    columns:
      - name: dataset
        description: The data set's name.
      - name: path
        description: The file, under the sentiment folder.
      - name: position
        description: Its place among the file's labelled sentences, from 0.
      - name: sentence
        description: The sentence.
      - name: label
        description: Its label, in lower case.
      - name: split
        description: "`train` or `test`."

  - name: sentiment_predictions
    description: One row per data set, classifier, enrichment and test sentence.
    data_tests:
      - grain: {arguments: {columns: [dataset, classifier, enrichment, position]}}
    columns:
      - name: dataset
        description: The data set's name.
      - name: classifier
        description: "`fine_tuned` for the encoder; `zero_shot` or `few_shot` for the LLM."
      - name: enrichment
        description: "`notes` with no LLM, `refin` for its rewrites, or an ablation: `no_retrieval`, `no_post_retrieval` or `no_move_towards`."
      - name: position
        description: The sentence's place in the trial, from 0.
      - name: sentence
        description: The sentence as given.
      - name: enriched
        description: The sentence after enrichment, which may be the same.
      - name: label
        description: Its true label.
      - name: predicted_plain
        description: The label given to the plain sentence; null where the LLM named none.
      - name: predicted_enriched
        description: The label given to the enriched one.

  - name: sentiment_results
    description: One row per data set, classifier, enrichment and scope, with accuracy before and after enrichment.
    data_tests:
      - grain: {arguments: {columns: [dataset, classifier, enrichment, scope]}}
    columns:
      - name: dataset
        description: The data set's name.
      - name: classifier
        description: "`fine_tuned` for the encoder; `zero_shot` or `few_shot` for the LLM."
      - name: model
        description: The encoder that was fine-tuned, or the LLM.
      - name: enrichment
        description: "`notes` with no LLM, `refin` for its rewrites, or an ablation: `no_retrieval`, `no_post_retrieval` or `no_move_towards`."
      - name: scope
        description: "`all` the trial's test sentences, or the `enriched` ones alone."
      - name: sentences
        description: How many those are.
      - name: plain_accuracy
        description: The share labelled rightly without enrichment.
      - name: plain_low
        description: The lower end of that accuracy's 95% bootstrap interval.
      - name: plain_high
        description: The upper end.
      - name: enriched_accuracy
        description: The share labelled rightly with it.
      - name: enriched_low
        description: The lower end of that accuracy's 95% bootstrap interval.
      - name: enriched_high
        description: The upper end.
      - name: gain
        description: Enriched less plain accuracy, on the same sentences.
      - name: gain_low
        description: The lower end of that gain's 95% bootstrap interval.
      - name: gain_high
        description: The upper end.
      - name: p_value
        description: The two-sided p-value of the gain, by paired randomization.

  - name: sentiment_perplexity
    description: One row per data set and enrichment, with perplexity before and after.
    data_tests:
      - grain: {arguments: {columns: [dataset, enrichment]}}
    columns:
      - name: dataset
        description: The data set's name.
      - name: model
        description: The language model.
      - name: enrichment
        description: "`notes` with no LLM, `refin` for its rewrites, or an ablation: `no_retrieval`, `no_post_retrieval` or `no_move_towards`."
      - name: sentences
        description: The test sentences in the sample.
      - name: enriched_sentences
        description: How many of them enrichment changed.
      - name: plain_mean
        description: Mean perplexity before.
      - name: plain_low
        description: The lower end of that mean's 95% bootstrap interval.
      - name: plain_high
        description: The upper end.
      - name: plain_median
        description: Median perplexity before.
      - name: enriched_mean
        description: Mean perplexity after.
      - name: enriched_low
        description: The lower end of that mean's 95% bootstrap interval.
      - name: enriched_high
        description: The upper end.
      - name: enriched_median
        description: Median perplexity after.
