project(
  'quinze',
  version: run_command('sed', '-n', 's/^version = "\(.*\)"/\\1/p', 'Cargo.toml', check: true).stdout().strip(),
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: ['buildtype=release'],
)

app_id = 'io.github.quinze.Quinze'
datadir = get_option('datadir')
schemadir = datadir / 'glib-2.0/schemas'

i18n = import('i18n')

# Cargo finds these by itself; asking here reports a missing one before the build starts.
dependency('gtk4', version: '>= 4.8')
dependency('libadwaita-1', version: '>= 1.2')
cargo = find_program('cargo')

custom_target(
  'cargo-build',
  command: [
    find_program('build-aux/meson-cargo'),
    cargo,
    get_option('buildtype') == 'debug' ? 'debug' : 'release',
    meson.project_source_root(),
    meson.project_build_root(),
  ],
  env: {
    'QUINZE_LOCALE_DIR': get_option('prefix') / get_option('localedir'),
    'QUINZE_SCHEMA_DIR': get_option('prefix') / schemadir,
  },
  output: ['quinze', 'quinze.6', 'quinze.bash', 'quinze.fish', '_quinze'],
  install: true,
  install_dir: [
    get_option('bindir'),
    get_option('mandir') / 'man6',
    datadir / 'bash-completion/completions',
    datadir / 'fish/vendor_completions.d',
    datadir / 'zsh' / get_option('zsh_completions'),
  ],
  # Only Cargo knows what is out of date.
  build_always_stale: true,
  console: true,
)

subdir('data')
subdir('po')

test(
  'cargo',
  cargo,
  args: ['test', '--workspace', '--locked'],
  env: {'CARGO_TARGET_DIR': meson.project_build_root() / 'cargo'},
  workdir: meson.project_source_root(),
  suite: 'rust',
  timeout: 0,
)

meson.add_dist_script('build-aux/meson-vendor')

import('gnome').post_install(glib_compile_schemas: true, gtk_update_icon_cache: true)
