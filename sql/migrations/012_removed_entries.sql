-- A document that was removed from a file of several is also known by its key, alone and after the
-- file's hash. Those stay when a thread gets a reply, or a new reader finds other text.
update removals set hashes = hashes || array(
    select prefix || '#' || entry.key
    from (
        select substr(mark, length(removals.path) + 2) as key
        from unnest(removals.hashes) as mark
        where starts_with(mark, removals.path || '#')
    ) as entry, lateral (
        select '' as prefix
        union
        select file_hash from files
        where folder = 'reports' and file_hash <> ''
            and (files.file_id = removals.file_id or files.path = removals.path)
            -- Other content under that key is a report of its own.
            and not exists (
                select from reports where reports.file_id = files.file_id and entry_key = entry.key
            )
    ) as prefixes
);
