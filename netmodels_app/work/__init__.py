"""Where work runs, and where its results are kept. It knows nothing of views."""
