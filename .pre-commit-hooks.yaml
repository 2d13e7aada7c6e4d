- id: skillwright
  name: skillwright
  description: Lints the skill files of a commit. References resolve against the whole repository.
  entry: skillwright check
  language: node
  files: (?i)(\.md|(^|/)(plugin\.json|hooks\.json|openai\.yaml))$
  require_serial: true

- id: skillwright-all
  name: skillwright (every skill)
  description: Lints every skill, which also catches what a commit breaks by deleting or renaming a file.
  entry: skillwright check
  language: node
  pass_filenames: false
  always_run: true
