select
    snapshot_id,
    empty_because is not null as is_empty,
    empty_because as reason,
    (select count(*) from {{ ref('stg_leaderboard_reports') }}) as test_reports,
    taken_at as changed_at
from {{ ref('stg_snapshots') }}
where is_current
