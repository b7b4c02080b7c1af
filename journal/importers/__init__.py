"""Reading other apps' files and our own. Importers recognise, parse and report; they never write."""
