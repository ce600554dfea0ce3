-- A document that was removed from a file of several is also known by that file's hash and its key,
-- which stay when a new reader finds other text in it.
update removals set hashes = hashes || array(
    select files.file_hash || '#' || entry.key
    from files, (
        select substr(mark, length(removals.path) + 2) as key
        from unnest(removals.hashes) as mark
        where starts_with(mark, removals.path || '#')
    ) as entry
    where files.folder = 'reports' and files.file_hash <> ''
        and (files.file_id = removals.file_id or files.path = removals.path)
        -- Other content under that key is a report of its own.
        and not exists (
            select from reports where reports.file_id = files.file_id and entry_key = entry.key
        )
);
