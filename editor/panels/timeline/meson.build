editor_sources += files(
  'chart-input.c',
  'chart-painter.c',
  'chart-tooltip.c',
  'chart.c',
  'story-card.c',
  'time-text.c',
  'timeline.c',
  'work-status.c',
)
editor_sources += gnome.compile_resources('timeline-resources', 'timeline.gresource.xml', c_name: 'mayfly_timeline')
