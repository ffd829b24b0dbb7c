# Rows that show and edit the fields of a subject, for any panel. Headers named -private stay in this folder.
editor_sources += files(
  'boolean-editor.c',
  'choices.c',
  'field-row.c',
  'json-editor.c',
  'layers-editor.c',
  'number-editor.c',
  'objects-editor.c',
  'sound-editor.c',
  'subject-title.c',
  'subject.c',
  'text-editor.c',
  'weights-editor.c',
)
editor_sources += gnome.compile_resources('fields-resources', 'fields.gresource.xml', c_name: 'mayfly_fields')
