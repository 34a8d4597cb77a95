"""What organisers see: the report, the export and seasons."""
