editor_sources += files(
  'boolean-editor.c',
  'choices.c',
  'field-row.c',
  'inspector.c',
  'json-editor.c',
  'layers-editor.c',
  'life-summary.c',
  'life-words.c',
  'number-editor.c',
  'sound-editor.c',
  'spawn-settings.c',
  'subject-title.c',
  'subject.c',
  'text-editor.c',
  'weights-editor.c',
)
editor_sources += gnome.compile_resources('inspector-resources', 'inspector.gresource.xml', c_name: 'mayfly_inspector')
