# Rows that show and edit the fields of a subject, for any panel. Headers named -private stay in this folder.
editor_sources += files(
  '../../widgets/color-field.c',
  '../../widgets/ramp-painter.c',
  '../../widgets/ramp-track.c',
  '../../widgets/ramp.c',
  'boolean-editor.c',
  'choices.c',
  'color-editor.c',
  'field-row.c',
  'json-editor.c',
  'layers-editor.c',
  'number-editor.c',
  'objects-editor.c',
  'ramp-editor.c',
  'ramps.c',
  'sound-editor.c',
  'subject-title.c',
  'subject.c',
  'text-editor.c',
  'values-editor.c',
  'weights-editor.c',
)
editor_sources += gnome.compile_resources('fields-resources', 'fields.gresource.xml', c_name: 'mayfly_fields')
