"""The HTTP side of the app: who may connect, and the routes beside Streamlit's own."""
