"""Streamlit's floor: a button, or with `?chart` a slider that redraws one Altair chart of ranked intervals."""

import streamlit as st

st.title("Bare")
if "chart" in st.query_params:
    import altair as alt
    import pandas as pd

    discount = st.slider("How far ahead you care", 0.0, 1.0, 0.9)
    table = pd.DataFrame({"name": [f"row {row}" for row in range(12)], "value": [row * discount for row in range(12)]})
    base = alt.Chart(table.assign(low=table["value"] - 1, high=table["value"] + 1)).encode(y="name:N")
    st.altair_chart(base.mark_rule().encode(x="low:Q", x2="high:Q") + base.mark_point().encode(x="value:Q"))
else:
    st.session_state["taps"] = st.session_state.get("taps", 0) + st.button("Tap")
    st.text(f"Taps: {st.session_state['taps']}")
