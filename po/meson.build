# Read here, so that a new language makes Meson configure again.
languages = []
foreach line : import('fs').read('LINGUAS').split('\n')
  if not line.startswith('#')
    languages += line.split()
  endif
endforeach

# The library alone also builds where there is no gettext, and then speaks English.
catalogues = []
if find_program('msgfmt', required: with_editor).found()
  catalogues = import('i18n').gettext(meson.project_name(), languages: languages, preset: 'glib')[0]
endif
