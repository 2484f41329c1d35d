"""CSV, TSV, XLSX and ODS files, as rows under a header."""
