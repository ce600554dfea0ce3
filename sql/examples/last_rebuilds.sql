-- Why was each asset last rebuilt?
select asset, arg_max(reason, finished_at) as reason from rebuilds group by asset
