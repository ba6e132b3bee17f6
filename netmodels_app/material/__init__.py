"""The lesson folder: its lesson files, and the networks, terms and Python that they name."""
