"""The files that pragsum writes for users to read, and that users may edit."""
