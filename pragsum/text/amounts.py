"""What a table's column of numbers holds, such as "(1,204)", "4.5p" or "US$ 12m"."""

import re

AMOUNT = re.compile(r"\W{0,4}(?:[A-Z]{1,3}\W{0,2})?\d[\d\W]{0,24}(?:[^\W\d]{1,3}\W{0,3})?")
