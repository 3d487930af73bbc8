"""The tables of the project file, and how an older file is brought up to date."""

import sqlite3

APPLICATION_ID = int.from_bytes(b"AESD")

_ESSAY = "essay INTEGER NOT NULL REFERENCES essays"
_CRITERION = "criterion INTEGER NOT NULL REFERENCES criteria"
_ESSAY_COLUMNS = """
    key INTEGER PRIMARY KEY, id TEXT NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL, has_own_id INTEGER NOT NULL"""
_CRITERION_COLUMNS = """
    key INTEGER PRIMARY KEY, position INTEGER, name TEXT NOT NULL,
    low REAL NOT NULL, high REAL NOT NULL, step REAL NOT NULL, labels TEXT NOT NULL,
    weight REAL NOT NULL, descriptions TEXT NOT NULL"""
_GRADE_COLUMNS = "value REAL NOT NULL, origin TEXT NOT NULL, turn INTEGER NOT NULL"
_SCORE_COLUMNS = "score REAL NOT NULL, low REAL NOT NULL, high REAL NOT NULL, uncertainty REAL NOT NULL"

_VERSION_1 = f"""
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE place (only INTEGER PRIMARY KEY CHECK (only = 1), step TEXT NOT NULL, essay INTEGER, criterion INTEGER);
CREATE TABLE essays ({_ESSAY_COLUMNS});
CREATE TABLE criteria ({_CRITERION_COLUMNS});
CREATE TABLE grades ({_ESSAY}, {_CRITERION}, {_GRADE_COLUMNS}, PRIMARY KEY (essay, criterion)) WITHOUT ROWID;
CREATE TABLE grade_history (
    number INTEGER PRIMARY KEY, {_ESSAY} ON DELETE CASCADE, {_CRITERION} ON DELETE CASCADE,
    grade TEXT NOT NULL, origin TEXT NOT NULL, at TEXT NOT NULL);
CREATE INDEX grade_history_by_essay ON grade_history (essay);
CREATE TABLE source_essays ({_ESSAY_COLUMNS});
CREATE TABLE source_criteria ({_CRITERION_COLUMNS});
CREATE TABLE source_grades (
    essay INTEGER NOT NULL REFERENCES source_essays, criterion INTEGER NOT NULL REFERENCES source_criteria,
    {_GRADE_COLUMNS}, PRIMARY KEY (essay, criterion)) WITHOUT ROWID;
CREATE TABLE skips ({_ESSAY} PRIMARY KEY, turn INTEGER NOT NULL);
CREATE TABLE comments ({_ESSAY} PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE highlights (
    {_ESSAY}, start INTEGER NOT NULL, stop INTEGER NOT NULL, note TEXT NOT NULL, PRIMARY KEY (essay, start, stop));
CREATE TABLE comment_bank (position INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE machine_scores ({_ESSAY}, {_CRITERION}, {_SCORE_COLUMNS}, PRIMARY KEY (essay, criterion)) WITHOUT ROWID;
CREATE TABLE flags ({_ESSAY} PRIMARY KEY, flags TEXT NOT NULL);
CREATE TABLE reviews ({_ESSAY} PRIMARY KEY, at TEXT NOT NULL);
CREATE TABLE spot_checks ({_ESSAY}, {_CRITERION}, {_SCORE_COLUMNS}, teacher REAL, PRIMARY KEY (essay, criterion));
PRAGMA application_id = {APPLICATION_ID};
"""

_VERSION_2 = f"""
CREATE TABLE identity (only INTEGER PRIMARY KEY CHECK (only = 1), id TEXT NOT NULL);
INSERT INTO identity VALUES (1, lower(hex(randomblob(16))));
CREATE TABLE marks ({_ESSAY} PRIMARY KEY, marks TEXT NOT NULL);
INSERT INTO marks SELECT essay, json_group_array(json_array(
    'highlight', '', start, stop, 1.0, note, '', 'teacher', 'accepted')) FROM highlights GROUP BY essay;
DROP TABLE highlights;
UPDATE flags SET flags = replace(replace(flags, '"word_salad"', '"word_order"'),
    'Its words do not seem to form sentences.',
    'The machine is not used to this order of words, so its score may be unfair.');
CREATE TABLE remarks ({_ESSAY} PRIMARY KEY, remarks TEXT NOT NULL);
CREATE TABLE wordings (topic TEXT PRIMARY KEY, text TEXT NOT NULL);

CREATE TABLE sources (
    key INTEGER PRIMARY KEY, title TEXT NOT NULL, task TEXT NOT NULL, passage TEXT NOT NULL, project TEXT NOT NULL);
INSERT INTO sources
    SELECT 1, '', json_extract(value, '$.source_task') AS task, json_extract(value, '$.source_passage') AS passage, ''
    FROM settings WHERE name = 'setup' AND (task || passage != '' OR EXISTS (SELECT * FROM source_criteria));
UPDATE settings SET value = json_remove(value, '$.source_task', '$.source_passage') WHERE name = 'setup';
ALTER TABLE source_essays ADD COLUMN source INTEGER NOT NULL DEFAULT 1 REFERENCES sources;
ALTER TABLE source_criteria ADD COLUMN source INTEGER NOT NULL DEFAULT 1 REFERENCES sources;
ALTER TABLE source_grades ADD COLUMN source INTEGER NOT NULL DEFAULT 1 REFERENCES sources;

ALTER TABLE essays ADD COLUMN notice TEXT NOT NULL DEFAULT '';
ALTER TABLE essays ADD COLUMN confirmed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE source_essays ADD COLUMN notice TEXT NOT NULL DEFAULT '';
ALTER TABLE source_essays ADD COLUMN confirmed INTEGER NOT NULL DEFAULT 0;

ALTER TABLE criteria ADD COLUMN summary TEXT NOT NULL DEFAULT '';
ALTER TABLE source_criteria ADD COLUMN summary TEXT NOT NULL DEFAULT '';

CREATE TABLE authorship (
    essay INTEGER PRIMARY KEY REFERENCES essays, other_ids TEXT NOT NULL, group_name TEXT NOT NULL,
    members TEXT NOT NULL, imported_as TEXT NOT NULL, declined TEXT NOT NULL, provenance TEXT NOT NULL);
CREATE TABLE drafts (
    essay INTEGER NOT NULL REFERENCES essays, number INTEGER NOT NULL, text TEXT NOT NULL, revised_at TEXT NOT NULL,
    grades TEXT NOT NULL, comment TEXT NOT NULL, marks TEXT NOT NULL, remarks TEXT NOT NULL,
    PRIMARY KEY (essay, number));
CREATE TABLE typed_grades ({_ESSAY} PRIMARY KEY, score REAL NOT NULL, text TEXT NOT NULL, maximum REAL);
CREATE TABLE exports ({_ESSAY} PRIMARY KEY, score REAL NOT NULL, at TEXT NOT NULL, cells TEXT NOT NULL);
CREATE TABLE roster (student TEXT PRIMARY KEY, enrolment TEXT NOT NULL);
CREATE TABLE finished ({_ESSAY} PRIMARY KEY, at TEXT NOT NULL);
INSERT INTO settings SELECT 'set_at', json_quote(min(at)) FROM grade_history;
CREATE TABLE answers (position INTEGER PRIMARY KEY, writer TEXT NOT NULL, student TEXT NOT NULL, same INTEGER NOT NULL);

"""

# A flag had no span, so it becomes a concern over the whole text. An accepted score shows that it was read, unless a
# passage was dismissed: that hid the others, and let the score be accepted unseen.
_VERSION_3 = f"""
CREATE TABLE concerns (
    position INTEGER PRIMARY KEY, essay INTEGER REFERENCES essays, id TEXT NOT NULL, name TEXT NOT NULL,
    text TEXT NOT NULL, mark TEXT NOT NULL);
INSERT INTO concerns (essay, id, name, text, mark)
    SELECT essay, essays.id, name, text, json_array(json(value))
    FROM marks JOIN essays ON essays.key = essay, json_each(marks.marks) WHERE json_extract(value, '$[0]') = 'concern';
INSERT INTO concerns (essay, id, name, text, mark)
    SELECT essay, essays.id, name, text, json_array(json_array('concern', '', 0, length(text), 1.0, '', '', 'machine',
        CASE WHEN essay IN (SELECT essay FROM reviews EXCEPT SELECT essay FROM concerns)
        THEN 'accepted' ELSE 'suggested' END))
    FROM flags JOIN essays ON essays.key = essay, json_each(flags.flags) WHERE json_extract(value, '$[0]') = 'concern';
UPDATE marks SET marks = (
    SELECT json_group_array(json(value)) FROM json_each(marks.marks) WHERE json_extract(value, '$[0]') != 'concern')
    WHERE essay IN (SELECT essay FROM concerns);
UPDATE flags SET flags = (
    SELECT json_group_array(json(value)) FROM json_each(flags.flags) WHERE json_extract(value, '$[0]') != 'concern')
    WHERE essay IN (SELECT essay FROM concerns);
DELETE FROM marks WHERE marks = '[]';
DELETE FROM flags WHERE flags = '[]';

CREATE TABLE encoders ({_ESSAY} PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE corrections (
    {_ESSAY}, question INTEGER NOT NULL, point TEXT NOT NULL, made INTEGER NOT NULL,
    PRIMARY KEY (essay, question, point));

ALTER TABLE drafts ADD COLUMN rubric TEXT NOT NULL DEFAULT '[]';
ALTER TABLE drafts ADD COLUMN flags TEXT NOT NULL DEFAULT '[]';
ALTER TABLE drafts ADD COLUMN accepted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE drafts ADD COLUMN penalty INTEGER NOT NULL DEFAULT 0;

ALTER TABLE exports ADD COLUMN of_earlier_text INTEGER NOT NULL DEFAULT 0;
UPDATE exports SET of_earlier_text = 1
    WHERE julianday(at) < (SELECT max(julianday(revised_at)) FROM drafts WHERE essay = exports.essay);
-- An essay stayed marked as exported when it was graded again.
DELETE FROM finished WHERE julianday(at) < (SELECT max(julianday(at)) FROM grade_history WHERE essay = finished.essay);
"""

_TO_THE_SECOND = "'%Y-%m-%dT%H:%M:%S+00:00'"
_WRITTEN = "CASE labels WHEN '[]' THEN printf('%.10g', score) ELSE json_extract(labels, printf('$[%d]', score)) END"

_VERSION_4 = f"""
CREATE TABLE events (
    number INTEGER PRIMARY KEY, {_ESSAY} ON DELETE CASCADE, criterion INTEGER REFERENCES criteria ON DELETE CASCADE,
    grade TEXT NOT NULL DEFAULT '', origin TEXT NOT NULL, at TEXT NOT NULL, detail TEXT NOT NULL DEFAULT '');
CREATE INDEX events_by_essay ON events (essay);
-- Of earlier events, the file knows only the latest of each kind.
INSERT INTO events (essay, origin, at) SELECT essay, 'revised', revised_at FROM drafts;
INSERT INTO events (essay, criterion, grade, origin, at)
    SELECT essay, criterion, {_WRITTEN}, 'scored', json_extract(value, '$.made_at') AS made_at
    FROM machine_scores AS scores JOIN criteria ON criteria.key = criterion JOIN settings ON settings.name = 'snapshot'
    WHERE (essay, criterion) NOT IN (SELECT essay, criterion FROM grades) OR julianday(made_at) < (
        SELECT min(julianday(at)) FROM grade_history WHERE (essay, criterion) = (scores.essay, scores.criterion));
INSERT INTO events (essay, origin, at) SELECT essay, 'accepted', at FROM reviews;
INSERT INTO events (essay, grade, origin, at)
    SELECT essay, ifnull((SELECT CASE count(*) WHEN 1 THEN {_WRITTEN} END FROM criteria WHERE position IS NOT NULL),
        printf('Total %.10g', score)), 'exported', at FROM exports;
INSERT INTO events (essay, origin, at) SELECT essay, 'marked as exported', at FROM finished;
UPDATE events SET at = strftime({_TO_THE_SECOND}, at);
CREATE TABLE reasons ({_ESSAY}, stamp TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (essay, stamp));
CREATE TABLE second_markings (
    {_ESSAY}, code TEXT NOT NULL, text_digest TEXT NOT NULL, opening_digest TEXT NOT NULL, criteria TEXT NOT NULL,
    note TEXT NOT NULL, returned_at TEXT, settled INTEGER NOT NULL, of_earlier_text INTEGER NOT NULL,
    PRIMARY KEY (essay, code));

ALTER TABLE criteria ADD COLUMN evidence TEXT NOT NULL DEFAULT '';
ALTER TABLE criteria ADD COLUMN kept INTEGER NOT NULL DEFAULT 0;
ALTER TABLE source_criteria ADD COLUMN evidence TEXT NOT NULL DEFAULT '';
ALTER TABLE source_criteria ADD COLUMN kept INTEGER NOT NULL DEFAULT 0;
CREATE TABLE opened ({_ESSAY} PRIMARY KEY, at TEXT NOT NULL);
CREATE TABLE unseen ({_ESSAY} PRIMARY KEY, at TEXT NOT NULL);
-- Scores that were accepted all at once share a time.
INSERT INTO unseen SELECT essay, at FROM reviews WHERE at IN (SELECT at FROM reviews GROUP BY at HAVING count(*) > 1);

ALTER TABLE drafts ADD COLUMN exported INTEGER NOT NULL DEFAULT 0;

CREATE TABLE pictures (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
ALTER TABLE essays ADD COLUMN pages TEXT NOT NULL DEFAULT '[]';
ALTER TABLE source_essays ADD COLUMN pages TEXT NOT NULL DEFAULT '[]';
ALTER TABLE drafts ADD COLUMN pages TEXT NOT NULL DEFAULT '[]';
"""

MIGRATIONS = [_VERSION_1, _VERSION_2, _VERSION_3, _VERSION_4]
"""Script n turns version n into version n + 1, starting from an empty file. A released script never changes."""


def newest_version() -> int:
    return len(MIGRATIONS)


def version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """Run the scripts that the file has not had, all in one transaction."""
    scripts = ";\n".join(MIGRATIONS[version(connection) :])
    # Rebuilding a table would otherwise cascade into the rows that refer to it.
    connection.execute("PRAGMA foreign_keys = OFF")
    try:
        with connection:
            connection.executescript(f"BEGIN IMMEDIATE; {scripts}; PRAGMA user_version = {newest_version()};")
            if connection.execute("PRAGMA foreign_key_check").fetchone():
                raise sqlite3.IntegrityError("a migration broke a reference")
    finally:
        connection.execute("PRAGMA foreign_keys = ON")
