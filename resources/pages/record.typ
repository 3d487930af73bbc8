// A student's record for an appeal. The fields are those of reports/record.py.
#import "common.typ": *
#let record = contents
#show: pages.with("Record of a grade", "Record of a grade · " + isolated(record.name))
#set table(inset: (x: 7pt, y: 6pt), stroke: (x: none, y: 0.5pt + quiet.lighten(65%)))
#let header(..titles) = table.header(..titles.pos().map(title => text(8.5pt, quiet, title)))
#let aside(body) = block(text(8.5pt, quiet, body))

= #record.name
#text(quiet)[Record of a grade · #isolated(record.title) · printed #record.printed]

#table(
  columns: (1fr, auto, 45%),
  align: horizon,
  fill: panel,
  stroke: (x: none, y: 1.5pt + white),
  ..record.scores.map(line => (
    [#strong(line.criterion) #text(quiet, line.weight)],
    [#text(12pt, strong(line.score))#line.out_of],
    text(8.5pt, quiet, if line.given_by == "" { line.meaning } else { line.given_by }),
  )).flatten()
)
#if record.counted != none [*The grade that counts is that of draft #record.counted.draft: #record.counted.grade.*]
#if record.has_machine_scores {
  aside[
    The software estimates the grade that the teacher would give. It can be wrong, and a grade from the teacher always
    takes its place.
  ]
}

#if record.grounds.len() > 0 [
  == What stands behind the grade#if record.is_of_earlier_draft [ of draft #record.counted.draft]
]
#if record.grounds.any(each => each.rows.len() > 0) {
  aside[
    Software looked for each thing below. It can miss one or mistake one, and these are not all that a grade rests on.
    #if record.grounds.any(each => each.others.len() > 0) [
      Beside this work is other work that the teacher graded, of which no name or word is shown.
    ]
  ]
}
#for each in record.grounds {
  heading(level: 3, each.criterion)
  for (grades, words) in each.rubric { block(sticky: true, spacing: 0.8em)[#text(quiet)[The rubric for #grades:] #words] }
  if each.rows.len() > 0 {
    set text(9pt)
    block(breakable: each.rows.len() > 5, table(
      columns: (20%, 1fr, ..each.others.map(_ => 13.5%)),
      header([], [This work], ..each.others.map(((relation, grade)) => [#relation\ (#grade)])),
      ..each.rows.map(row => (
        row.topic,
        [#strong(row.verdict)#for example in row.examples [\ #example]],
        ..row.others.map(verdict => text(quiet, verdict)),
      )).flatten()
    ))
  }
}

#if record.second.len() > 0 [== Second marking]
#for each in record.second [
  A second marker graded #if each.of_earlier_text [an earlier text] else if record.is_of_earlier_draft [the latest draft] else [this work] from a copy with no grade and no
  typed name, and gave: #strong(each.grades). That was recorded on #each.when.
  #if each.is_settled [The teacher has considered it.]
  #if each.is_open [The teacher has yet to settle the difference.]

]

== History
#if record.history.len() == 0 { text(quiet)[There has been no grade yet.] } else {
  set text(9pt)
  table(
    columns: (auto, 3fr, 2fr),
    header[When][What happened][Grade],
    ..record.history.map(((when, how, grade, reason)) => (
      when,
      [#how#if reason != "" [\ #text(accent)[The teacher’s reason:] #reason]],
      grade,
    )).flatten()
  )
}
#aside[
  The student’s feedback sheet follows, with the work itself.
  #if record.is_of_earlier_draft [After it comes the draft that counts.]
]
