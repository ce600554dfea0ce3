-- Who changed last year's figures, by how much, and why? Share splits are left out.
select
    name,
    fiscal_year,
    string_agg(subject, ', ' order by position) as figures,
    max(abs(new_value / nullif(old_value, 0) - 1)) as largest_change,
    any_value(quotation) as reason
from changes
inner join companies using (company_id)
where kind = 'restated' and not is_split
group by company_id, name, fiscal_year
order by fiscal_year desc, largest_change desc
