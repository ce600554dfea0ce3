"""Small tools that several resources share."""
