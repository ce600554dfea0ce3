"""A fictional report whose letter leaves out the loss, the debt and the risks."""

from dataclasses import replace

from tests.pragsum.ranking.reports import document_of

BUSINESS = (
    "Tarnwick plc is a leading manufacturer of electric kettles for hotels in Britain and Ireland."
)
LOSS = "The loss for the year was £6.4m (2030: profit of £3.1m)."
CAUSE = "This was mainly due to an impairment charge of £9.2m on the whistle works."
GUIDANCE = "For 2032 we expect revenue of between £52m and £55m and a return to profit."
DEBT = "At the year end, net debt was £11.8m (2030: £4.0m), and £3.2m of the bank facility was undrawn."  # noqa: E501
RISK = "The Group depends on one hotel chain, which accounted for 41% of its revenue."
OUTLOOK = f"## Outlook\n{GUIDANCE}"
REPORT = f"""
# Tarnwick plc annual report 2031
{BUSINESS}
---
# Chair's statement
Dear shareholders,
I am pleased to report on a year in which Tarnwick made more kettles than in any other since it was founded. Our new factory on the estuary opened in March, on time and within its budget.
Revenue rose by 12% to £48.3m (2030: £43.1m), driven by the recovery in demand from hotels.
Maren Oyelaran joined us as a director in June, and brings long experience of selling abroad. I thank all my colleagues for their hard work and their good humor in a busy year.
We held an open day at the estuary in the summer, and many of our neighbors came to see the works. The workshop that mends our kettles took on its first apprentices in the autumn.
{OUTLOOK}
Yours sincerely,
Ilse Varga, Chair
---
# Financial review
{LOSS} {CAUSE}
## Cash and debt
{DEBT}
---
# Principal risks
{RISK}
No single supplier accounted for more than 10% of purchases.
---
# Environment
Our carbon emissions fell by a fifth as the factory switched to renewable electricity.
---
# Consolidated income statement
for the year ended 31 December 2031
\t2031\t2030
\t£000\t£000
Revenue\t48,300\t43,100
Cost of sales\t(30,000)\t(27,000)
Gross profit\t18,300\t16,100
Administrative expenses\t(15,300)\t(12,100)
Impairment\t(9,200)\t–
(Loss)/profit before tax\t(6,200)\t4,000
Tax\t(200)\t(900)
(Loss)/profit for the year\t(6,400)\t3,100
"""  # noqa: E501


def report(text=REPORT):
    return replace(document_of(text), company="Tarnwick plc", period_end="2031-12-31")
