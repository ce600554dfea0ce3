import pytest

REPORT = """# Tarnbeck plc

Annual report for the year ended 31 March 2024

## Chair's statement

Tarnbeck makes water pumps for farms, and sells them in Britain and Ireland. Revenue rose to £48.3m
(2023: £41.0m) because a dry summer lifted demand for irrigation.

In June we bought Orlwick Valves, a small maker of fittings. Helen Marsh became chief executive in
October. We have not breached any covenant of our bank loans.

Adjusted operating profit was £7.4m. The board expects steel prices to fall next year.

## Consolidated income statement

| | 2024 £'000 | 2023 £'000 |
|---|---|---|
| Revenue | 48,300 | 41,000 |
| Cost of sales | (28,980) | (25,420) |
| Gross profit | 19,320 | 15,580 |
| Distribution costs | (4,100) | (4,400) |
| Administrative expenses | (9,020) | (7,080) |
| Operating profit | 6,200 | 4,100 |
| Finance costs | (600) | (500) |
| Profit before tax | 5,600 | 3,600 |
| Taxation | (1,400) | (900) |
| Profit for the year | 4,200 | 2,700 |
"""


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "tarnbeck.md"
    path.write_text(REPORT, "utf-8")
    return path
