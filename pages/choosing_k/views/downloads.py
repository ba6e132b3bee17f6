"""The offer to fetch the networks that are not bundled."""

from functools import partial
from urllib.parse import urlsplit

import netmodels as nm
from netmodels.datasets import DATASETS
from netmodels_app import ui


def offer_download(names: list[str]) -> None:
    """Say how to get the networks that are missing. Only the button asks anyone for them."""
    ui.widgets(partial(_offer, names))


def _offer(names: list[str]) -> None:
    import streamlit as st  # here, so that a worker that makes this page's frames never loads it

    files = [file for name in names if (file := DATASETS[name].download)]
    links = " and ".join(f"[{file.file.name}]({file.url})" for file in files)
    titles = " and ".join(DATASETS[name].title for name in names)
    st.info(f"**Not on this computer yet: {titles}.** Press the button to fetch {links}.")
    if st.button(f"Download from {urlsplit(files[0].url).hostname}", icon=":material/download:"):
        try:
            for name in names:
                nm.load_dataset(name)
        except nm.InputError as error:
            st.error(ui.plain(error))
        else:
            st.rerun()
