"""How the measure is put to a teacher or a parent. Free of numpy, so that the window can load it at once."""

FOR_THE_TEACHER = (
    "The machine’s reading of each essay on one fixed scale, whatever grade it got. A bar shows how far off it may be. "
    "Short tasks read low, so compare a student with themselves, not with 0."
)
FOR_A_PARENT = (
    "Each dot is one essay, as read by software that does not know its grade; higher is stronger. A bar shows how far "
    "off that may be. A filled dot is an essay that the teacher graded. The chart makes no comparison with anyone else."
)


def signed(value: float) -> str:
    return f"{round(value, 1) + 0.0:+.1f}".replace("-", "−")
