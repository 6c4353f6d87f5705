"""For the operator: charts of each day's activity, and announcements."""
