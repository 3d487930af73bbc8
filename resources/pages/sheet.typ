// One student's feedback sheet. The fields are those of reports/sheets/contents.py.
#import "common.typ": *
#let sheet = contents
#set document(keywords: sheet.stamp)
#show: pages.with(sheet.name, if sheet.is_draft { "DRAFT · " + isolated(sheet.name) } else { sheet.name })

#if sheet.is_draft {
  block(width: 100%, inset: 8pt, stroke: 1pt + ink)[
    *DRAFT.* The marks and comments here were made by software. No teacher has approved them.
  ]
}

= #sheet.name
#text(quiet, sheet.title)

#if sheet.scores.len() > 0 {
  // Who gave the scores is said once, unless they differ.
  let givers = sheet.scores.map(line => line.given_by).filter(words => words != "").dedup()
  let is-mixed = givers.len() > 1
  table(
    columns: if is-mixed { (1fr, auto, 22%) } else { (1fr, auto) },
    align: horizon,
    inset: (x: 9pt, y: 7pt),
    fill: panel,
    stroke: (x: none, y: 1.5pt + white),
    ..sheet.scores.map(line => (
      [
        #strong(line.criterion) #text(quiet, line.weight)
        #if line.meaning != "" [\ #line.meaning]
        #if line.next_level != "" [\ #text(8.5pt, quiet, line.next_level)]
      ],
      [#text(12pt, strong(line.score))#line.out_of],
      if is-mixed { text(8.5pt, quiet, line.given_by) } else { () },
    )).flatten()
  )
  if not is-mixed { block(width: 100%, above: 0.6em, align(right, text(8.5pt, quiet, givers.join()))) }
}

#let remarks(title, items) = if items.len() > 0 {
  heading(level: 2, title)
  list(..items.map(item => [#if item.criterion != "" [#strong(item.criterion + ":") ]#item.text]))
}
#remarks("What you did well", sheet.strengths)
#remarks("Your next steps", sheet.next_steps)

#if sheet.comment.len() > 0 {
  heading(level: 2)[Your teacher’s comment]
  for line in sheet.comment { directed(line.is_rtl, line.text) }
}

#if sheet.has_essay [
  == #if sheet.is_quiz [Your answers] else [Your writing]
  #scans(sheet.pages)
  #if sheet.paragraphs.len() + sheet.pages.len() == 0 { text(quiet)[No text could be read from what was handed in.] }
] else if sheet.paragraphs.len() > 0 [== Notes on your writing]

#let piece(it) = {
  let words = if it.is_slip { underline(stroke: 1pt + accent, offset: 2.5pt, evade: false, it.text) } else { it.text }
  if it.is_highlighted { highlight(fill: rgb("#ffe98f"), top-edge: 0.95em, bottom-edge: -0.3em, words) } else { words }
}
#let note(it) = block(spacing: 1.5em)[
  #text(quiet, it.about)#if it.suggestion != "" [ → #text(good, strong(it.suggestion))]#if it.text != "" [\ #it.text]
]
#let has-notes = sheet.paragraphs.any(paragraph => paragraph.notes.len() > 0)
#if not sheet.has_essay {
  set text(8.5pt)
  grid(columns: (1fr,) * 3, gutter: 10pt, ..sheet.paragraphs.map(each => each.notes).flatten().map(note))
}
#for paragraph in if sheet.has_essay { sheet.paragraphs } else { () } {
  if paragraph.heading != "" {
    heading(level: 3, paragraph.heading)
    if paragraph.question != "" { block(sticky: true, text(quiet, paragraph.question)) }
  }
  let written = if paragraph.pieces.len() > 0 { paragraph.pieces.map(piece).join() } else { text(quiet)[(No answer)] }
  let words = directed(paragraph.is_rtl, text(10.5pt, written))
  if has-notes {
    let notes = text(8.5pt, { set par(leading: 0.5em); paragraph.notes.map(note).join() })
    let rule = if paragraph.notes.len() > 0 { (left: 0.6pt + accent) }
    let margin = grid.cell(inset: (left: 7pt), stroke: rule, notes)
    block(spacing: 1.5em, grid(columns: (1fr, 27%), column-gutter: 12pt, words, margin))
  } else { words }
}
