// The class report. The fields are those of reports/class_pages.py.
#import "common.typ": *
#show: pages.with(contents.title, "AES Desk class report")
#set text(9pt)
#show heading.where(level: 2): set block(above: 1.3em, below: 0.7em)

#let callout(words, colour) = block(width: 100%, inset: (x: 12pt, y: 8pt), fill: panel, stroke: (left: 3pt + rgb(colour)), words)
#let small(words) = par(text(8pt, quiet, words))
#let rows(columns, header, lines) = table(
  columns: columns,
  stroke: (x, y) => (bottom: 0.5pt + quiet.lighten(75%)),
  inset: (left: 0pt, right: 8pt, y: 5pt),
  table.header(..header.map(title => text(quiet, title))),
  ..lines.flatten(),
)
#let plot(title, svg) = block(breakable: false, {
  heading(level: 2, title)
  if svg == "" { text(quiet)[This needs more of the teacher’s grades.] } else { image(bytes(svg), width: 100%) }
})

#let criterion(part) = {
  callout(part.sentence, part.colour)
  grid(
    columns: (1fr,) * 3,
    gutter: 7pt,
    fill: panel,
    inset: 8pt,
    ..part.figures.map(((name, value, interval)) => stack(
      spacing: 6pt, text(8pt, quiet, name), text(16pt, strong(value)), text(8pt, quiet, interval),
    )),
  )
  small(part.basis)
  if part.spot_check != "" { par(text(8pt)[Spot check. #part.spot_check]) }
  grid(
    columns: (1fr, 1fr),
    gutter: 16pt,
    inset: (top: 6pt),
    plot("Scores in the class", part.distribution),
    plot("Teacher against machine", part.confusion),
  )
  if part.curve != "" { plot("Learning curve", part.curve) }
}

#let closing = {
  heading(level: 2)[Flags]
  par(contents.flag_summary)
  if contents.flags.len() > 0 { rows((2fr, 1fr, 1fr), ("Flag", "Essays", "Not yet reviewed"), contents.flags) }
  heading(level: 2)[Method and limits]
  for words in contents.method_and_limits { par(words) }
  heading(level: 2)[Reading the figures]
  text(8pt, rows((1fr, 2.7fr), ("Figure", "Meaning"), contents.glossary))
}

#text(8pt, accent, strong[CLASS REPORT])
#v(-1.4em)
= #isolated(contents.title)
#par(text(quiet, contents.summary))
#if contents.warning != "" { callout(contents.warning, contents.warning_colour) }

#if contents.criteria.len() == 1 {
  criterion(contents.criteria.first())
  block(breakable: false, above: 1.5em, closing)
} else {
  heading(level: 2)[The criteria]
  let header = ("Criterion", "Graded", "Forecast QWK", "Cross-validated QWK", "ρ", "Advice")
  text(8pt, rows((3.6fr, 1.8fr, 4.3fr, 4.3fr, 4.3fr, 2.9fr), header, contents.criteria.map(part => part.overview)))
  small[Each criterion has a page of its own. Ranges are 80% intervals.]
  closing
  for part in contents.criteria {
    pagebreak(weak: true)
    text(15pt, strong(isolated(part.name)))
    par(text(quiet, part.about))
    criterion(part)
  }
}
