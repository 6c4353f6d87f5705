"""Reports, cases, sanctions and the operator's desk."""
