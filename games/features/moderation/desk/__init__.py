"""The operator's pages, under /admin/desk/."""
