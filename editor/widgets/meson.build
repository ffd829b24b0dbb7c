editor_sources += files(
  'color-field.c',
  'color-range.c',
  'envelope.c',
  'file-chooser.c',
  'fold.c',
  'number-field.c',
  'number-text.c',
  'picker.c',
  'ramp-painter.c',
  'ramp-track.c',
  'ramp.c',
  'range-model.c',
  'range-slider.c',
  'scrolling.c',
  'slider-handle.c',
  'stylesheet.c',
)
editor_sources += gnome.compile_resources('widgets-resources', 'widgets.gresource.xml', c_name: 'mayfly_widgets')
