"""What users do to a home: status, trace, search, removal and estimates."""
