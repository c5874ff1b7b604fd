"""Writes the client’s results, which need Qt for their pictures and for the PDF."""
