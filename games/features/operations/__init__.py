"""Running a site from day to day: charts, announcements, the pages about the site, and metrics."""
