from aes_desk.values.essays import Essay
from tests.assignment.helpers import batch
from tests.feedback.marked import ANNOTATION, ESSAY


def open_marked(teacher, annotation=ANNOTATION, text=ESSAY, **options):
    """Three essays whose marks are replaced with known ones. Returns their keys, with the first one open."""
    essays = [Essay(name, name, f"{text} {n}") for n, name in enumerate(("Ann Lee", "Bo Chan", "Cy Diaz"))]
    teacher.open_class(batch(essays), source=False, **options)
    teacher.wait_for_marks()
    keys = list(teacher.assignment.essays.all())
    teacher.project.marks.annotations.update(dict.fromkeys(keys, annotation))
    teacher.step.show_essay(keys[0])
    return keys
