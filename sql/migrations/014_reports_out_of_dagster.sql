-- Dagster's tables no longer name or quote reports, so that removing one need not rewrite them.
-- This takes out the previews and log lines that earlier runs left there.
do $$
declare
    dagster text := current_schema() || '_dagster';
    preview text := '"md_str": "(?:\\.|[^"\\])*"'
        '(?=\}, "label": "(?:preview|failures|examples|left_out|with_no_report)")';
    place record;
begin
    for place in
        select table_name, column_name from information_schema.columns
        where table_schema = dagster and (table_name, column_name) in (
            ('event_logs', 'event'), ('asset_keys', 'last_materialization')
        )
    loop
        execute format(
            'update %1$I.%2$I set %3$I = regexp_replace(%3$I, $1, $2, ''g'') where %3$I ~ $1',
            dagster, place.table_name, place.column_name
        ) using preview, '"md_str": "Shown again once this asset is next materialized."';
    end loop;
    if to_regclass(format('%I.event_logs', dagster)) is not null then
        execute format('delete from %I.event_logs where dagster_event_type is null', dagster);
    end if;
end $$;
