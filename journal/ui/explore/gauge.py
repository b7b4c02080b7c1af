"""The meter as a bar, with a mark for the target."""

import streamlit as st


def slim(share: float, target: float) -> None:
    st.html(
        f'<div class="explore-line quiet"><span>Exploring on {share:.0%} of days</span>{_bar(share, target)}'
        f"<span>target {target:.0%}</span></div>"
    )


def large(share: float, target: float, caption: str) -> None:
    st.html(
        f'<div class="explore-gauge"><p><strong>{share:.0%}</strong> <span>{caption}</span></p>{_bar(share, target)}'
        f'<p class="quiet mark" style="--at:{target:.0%}">Target {target:.0%}</p></div>'
    )


def _bar(share: float, target: float) -> str:
    return (
        f'<span class="explore-bar" aria-hidden="true"><span class="fill" style="width:{share:.0%}"></span>'
        f'<span class="tick" style="left:{target:.0%}"></span></span>'
    )
