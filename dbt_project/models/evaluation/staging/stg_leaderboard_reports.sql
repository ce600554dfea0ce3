select * from {{ source('record', 'leaderboard_reports') }}
