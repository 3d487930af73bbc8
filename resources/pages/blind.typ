// The essays of a blind sample, after the task and the rubric. The fields are those of reports/blind_sample.py.
#import "common.typ": *
#let sample = contents
#show: pages.with("Second marking", "Second marking · " + isolated(sample.title))

#let prose(lines) = for (is-rtl, words) in lines { directed(is-rtl, words) }

= Second marking
#text(quiet, sample.title)

Please grade each essay on its own merits. Enter your grades in “#isolated(sample.sheet)”, in the row with the essay’s code, and
send that file back. Typed names have been replaced by \[name\].

#for task in sample.tasks {
  if task.name != "" or task.text.len() > 0 { heading(level: 2, if task.name == "" [The task] else { task.name }) }
  prose(task.text)
  if task.points.len() > 0 {
    heading(level: 3)[What a good answer says]
    list(..task.points.map(point => [#point.text#if point.marks != 1 [ (#point.marks marks)]]))
  }
}

== The rubric
#for criterion in sample.criteria {
  heading(level: 3)[#isolated(criterion.name) (#criterion.scale)]
  if criterion.summary != "" { block(criterion.summary) }
  if criterion.bands.len() > 0 {
    table(
      columns: (auto, 1fr),
      inset: (x: 9pt, y: 6pt),
      fill: panel,
      stroke: (x: none, y: 1.5pt + white),
      ..criterion.bands.map(((grades, words)) => (strong(grades), words)).flatten()
    )
  }
}

#for passage in sample.passages {
  heading(level: 2)[The passage]
  prose(passage)
}

#for essay in sample.essays {
  pagebreak()
  heading(level: 1, essay.code)
  set text(10.5pt)
  for (name, lines) in essay.parts {
    if name != "" { heading(level: 3, name) }
    if name != "" and lines.len() == 0 { text(quiet)[(No answer)] }
    prose(lines)
  }
  scans(essay.pages)
}
