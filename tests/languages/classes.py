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
WRITTEN = {
    "it": "Secondo me gli studenti dovrebbero pulire la scuola, perché così imparano a rispettare le cose di tutti.",
    "fr": "Je pense que les élèves doivent nettoyer l'école, parce que c'est une bonne façon de devenir responsable.",
    "es": "Creo que los alumnos deben limpiar la escuela porque así aprenden a cuidar las cosas de todos.",
    "nl": "Ik vind dat leerlingen de school zelf moeten schoonmaken, want dan is het voor iedereen een fijne plek.",
    "pl": "Uważam, że uczniowie powinni sami sprzątać szkołę, bo w ten sposób uczą się, co to jest odpowiedzialność.",
    "tr": "Bence öğrenciler okulu kendileri temizlemeli, çünkü bu onlara daha çok sorumluluk ve iyi bir ders verir.",
    "ru": "Я считаю, что ученики должны сами убирать школу, потому что так они учатся беречь общие вещи.",
    "ar": "أعتقد أن على الطلاب تنظيف المدرسة بأنفسهم، لأن ذلك يعلمهم تحمل المسؤولية في كل يوم.",
    "hi": "मुझे लगता है कि छात्रों को अपना विद्यालय खुद साफ़ करना चाहिए, क्योंकि इससे वे ज़िम्मेदारी सीखते हैं।",
    "ko": "나는 학생들이 학교를 직접 청소해야 한다고 생각한다. 그렇게 하면 책임감을 배울 수 있기 때문이다.",
    "cy": "Rydw i'n meddwl y dylai disgyblion lanhau'r ysgol eu hunain, oherwydd mae hynny'n eu dysgu nhw i fod yn "
    "gyfrifol ac i barchu gwaith pobl eraill bob dydd.",
    "th": "ฉันคิดว่านักเรียนควรทำความสะอาดโรงเรียนด้วยตัวเอง เพราะจะได้เรียนรู้ความรับผิดชอบ",
    "zh": CHINESE,
}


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
