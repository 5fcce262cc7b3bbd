"""The algorithms, a folder for each question. They see numbers only, and are written in `compiler/lang/`."""
