"""The record of a search on disk, from which a later run resumes."""
