"""What Streamlit draws and keeps: the menu, the page around a frame, and the session."""
