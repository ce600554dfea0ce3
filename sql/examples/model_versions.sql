-- Did each model do better than the one before it?
select method, model_id, preset, language, value, low, high, reports, change, is_current
from quality_by_model
where metric = 'fns_rouge2'
order by method, preset, language, first_scored_at
