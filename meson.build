project('mayfly', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['buildtype=debugoptimized', 'c_std=gnu11', 'warning_level=2'],
)

cc = meson.get_compiler('c')
app_id = 'app.mayfly.Mayfly'

# A game that takes Mayfly as a subproject wants the library, and may have no GTK.
with_editor = get_option('editor') and not meson.is_subproject()

# A fused multiply-add rounds once where a multiply and an add round twice, which would change the simulation's bits.
add_project_arguments('-fno-fast-math', '-ffp-contract=off', '-fno-math-errno', '-D_GNU_SOURCE', language: 'c')
if cc.get_id() == 'gcc' and cc.get_define('__FMA__') + cc.get_define('__ARM_FEATURE_COMPLEX') != ''
  add_project_arguments('-fno-tree-vectorize', language: 'c') # gcc 12's fuses all the same
endif
add_project_arguments(
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  language: 'c',
)

config = configuration_data()
config.set_quoted('MAYFLY_VERSION', meson.project_version())
config.set_quoted('MAYFLY_APP_ID', app_id)
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('MAYFLY_PREFIX', get_option('prefix'))
config.set_quoted('MAYFLY_DATADIR', get_option('datadir'))
config.set_quoted('MAYFLY_LOCALEDIR', get_option('localedir'))
config.set_quoted('MAYFLY_CONFIGURED_LOCALEDIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'config.h', configuration: config)
config_include = include_directories('.')

# Tells a program that it runs from the build folder, and where its examples and its manual are.
configure_file(output: 'mayfly-uninstalled.txt', command: ['echo', meson.project_source_root() / 'data'], capture: true)

subdir('core')
subdir('po')
subdir('data')
if with_editor
  subdir('editor')
  alias_target('programs', mayfly_editor, mayfly_cli, catalogues)
endif
if get_option('tests') and not meson.is_subproject()
  subdir('tests')
endif
