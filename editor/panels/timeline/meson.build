editor_sources += files(
  'chart-input.c',
  'chart-painter.c',
  'chart-plot.c',
  'chart-tooltip.c',
  'chart-waves.c',
  'chart.c',
  'ghost.c',
  'story-card.c',
  'time-text.c',
  'timeline.c',
  'wave-rows.c',
  'work-status.c',
)
editor_sources += gnome.compile_resources('timeline-resources', 'timeline.gresource.xml', c_name: 'mayfly_timeline')
