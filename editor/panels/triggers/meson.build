editor_sources += files(
  'card-body.c',
  'card-list.c',
  'card.c',
  'parts.c',
  'trigger-words.c',
  'triggers-panel.c',
)
editor_sources += gnome.compile_resources('triggers-resources', 'triggers.gresource.xml', c_name: 'mayfly_triggers')
