"""How the measure is put to a teacher or a parent. Free of numpy, so that the window can load it at once."""

MEANING = (
    "The measure is the software’s reading of each essay on one fixed scale, however strictly it was graded. "
    "0 is a typical secondary-school essay, and about two in three lie between −1 and 1."
)


def signed(value: float) -> str:
    return f"{round(value, 1) + 0.0:+.1f}".replace("-", "−")
