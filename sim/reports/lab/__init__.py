"""The balance studies as text, tables and figures."""
