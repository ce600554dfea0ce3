"""The pages that `pragsum serve` shows to readers. They only read, and know reports by id alone."""
