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
        f'<p class="quiet mark" style="--at:{_place(target, share, target)}">Target {target:.0%}</p></div>'
    )


def _bar(share: float, target: float) -> str:
    return (
        f'<span class="explore-bar" aria-hidden="true"><span class="fill" style="width:{_place(share, share, target)}">'
        f'</span><span class="tick" style="left:{_place(target, share, target)}"></span></span>'
    )


def _place(value: float, share: float, target: float) -> str:
    """The bar ends at a half unless it needs more, since targets are small."""
    return f"{value / (0.5 if max(share, target) < 0.5 else 1):.0%}"
