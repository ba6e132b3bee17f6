"""The dashboard's navigation. Start it with `netmodels` or `streamlit run app.py`."""

import streamlit as st

from netmodels_app.dashboard import navigation, page
from netmodels_app.server.app import MIDDLEWARE, ROUTES, lifespan


def main() -> None:
    page.show(navigation.chosen_path())


app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan)
