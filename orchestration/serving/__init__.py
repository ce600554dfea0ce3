"""What `pragsum serve` keeps running."""
