"""Model-written classes in other languages. A fuller essay has a higher grade."""

import csv
import random

GERMAN_SENTENCES = """Ich finde, dass Schüler ihre Schule selbst sauber halten sollten.
Wer den eigenen Müll aufhebt, wirft ihn beim nächsten Mal nicht mehr auf den Boden.
In unserem Klassenzimmer liegen nach der Pause oft Papier und leere Flaschen.
Außerdem lernen die Kinder beim Putzen, gemeinsam Verantwortung zu übernehmen.
Allerdings darf dabei keine wertvolle Zeit für den Unterricht verloren gehen.
Die Schule könnte das gesparte Geld für neue Bücher und Ausflüge ausgeben.
Viele Eltern befürchten, dass scharfe Reinigungsmittel der Gesundheit schaden.
Deshalb sollten Erwachsene weiterhin die Toiletten und die Fenster putzen.
Meine Freundin erzählt, dass in Japan alle Klassen jeden Tag den Flur fegen.
Ein gerechter Plan sorgt dafür, dass niemand öfter aufräumen muss als die anderen.
In einem ordentlichen Raum kann man sich viel besser auf die Aufgaben konzentrieren.
Der Hausmeister hätte dann endlich Zeit, die kaputten Stühle zu reparieren.
Manche Schüler haben nachmittags Training und können nicht länger bleiben.
Zehn Minuten am Ende des Tages würden meiner Meinung nach schon reichen.""".splitlines()
CHINESE = "我认为学生应该打扫学校，因为这样可以学会负责。教室干净了，大家上课也更专心。"


def german_class(size=20):
    """Pairs of a text and its grade from 1 to 6. Words are shuffled, so that no essay seems copied from another."""
    chance, found = random.Random(0), []
    for at in range(size):
        grade = 1 + at * 5 % 6
        sentences = (each.rstrip(".").split() for each in chance.sample(GERMAN_SENTENCES, 2 + 2 * grade))
        found.append((" ".join(" ".join(chance.sample(each, len(each))) + "." for each in sentences), grade))
    return found


GERMAN = tuple(text for text, _ in german_class())


def write_class(path, essays, graded=10):
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [(f"S{at}", text, grade if at < graded else "") for at, (text, grade) in enumerate(essays)]
        csv.writer(file).writerows([("id", "essay", "score"), *rows])
    return path
