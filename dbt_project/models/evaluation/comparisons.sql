select
    preset,
    language,
    metric,
    method_a,
    method_b,
    value_a,
    value_b,
    value_a - value_b as difference,
    low,
    high,
    reports,
    wins,
    losses,
    p_value,
    p_one_sided,
    p_holm,
    is_significant
from {{ ref('stg_comparisons') }}
order by preset, language, metric, method_a, method_b
