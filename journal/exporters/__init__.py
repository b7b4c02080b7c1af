"""Turning what a journal holds into files. Exporters are handed their data and a stream; they read nothing."""
